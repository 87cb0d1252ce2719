#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "read/syntax/value.h"

/// In a snapshot of version 2, an item may give only what differs from the one before it.
/// docs/input.md describes the form.
namespace schedlint::read {

/// Empty on a whole item that others may follow; otherwise a digest of the earlier item's namespace
/// and name.
inline constexpr std::string_view kLike = "like";
/// Words to replace in the earlier item's strings, before the other keys are merged in.
inline constexpr std::string_view kRename = "rename";
inline constexpr size_t kMostRenames = 4;

std::string_view item_name(const Value& item);
/// What the next item has for `like`.
std::string mark_of(const Value& item);

/// Makes items whole again.
class PatchReader {
 public:
  /// For an item that has `like`. The result lasts until the next call. Throws SyntaxError.
  const Value& whole(const Value& item);

  using Renames = std::vector<std::pair<std::string_view, std::string_view>>;
  /// The result shares with `value` all that stays, and lasts as long as this reader.
  Value renamed(const Value& value, const Renames& renames);

 private:
  void spend(size_t bytes, const Value& where);
  std::string_view keep(std::string_view text, const Value& where);
  Value with_children(Value parent, std::span<const Value> children);
  Value copy(const Value& value);
  Value patched(const Value& base, const Value& patch);

  std::pmr::monotonic_buffer_resource memory_;
  size_t spent_ = 0;
  Value previous_;
};

/// Turns whole items of one kind into the lines to store.
class PatchWriter {
 public:
  std::string line_for(std::string whole);

 private:
  std::string patch_to(const Value& item) const;

  std::unique_ptr<const std::string> previous_text_;
  std::unique_ptr<Tree> previous_;
  size_t bytes_since_whole_ = 0;
};

/// A map's entries, to be found by key.
class SortedEntries {
 public:
  explicit SortedEntries(const Value& map);
  const Value* find(std::string_view key) const;

 private:
  std::vector<const Value*> sorted_;
};

}  // namespace schedlint::read
