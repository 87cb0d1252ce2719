#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/copy_on_write.h"

namespace schedlint {

/// A hash (FNV-1a, folded to 32 bits) of a field's path or value. Snapshots store it, so it must
/// never change.
class Digest {
 public:
  constexpr Digest operator/(std::string_view step) const {
    Digest next = *this;
    for (const char byte : step) next.feed(static_cast<unsigned char>(byte));
    next.feed(0xFF);  // Not a byte of any UTF-8 text.
    return next;
  }

  constexpr uint64_t wide_value() const { return value_; }
  constexpr uint32_t value() const { return static_cast<uint32_t>(value_ ^ (value_ >> 32U)); }

 private:
  constexpr void feed(unsigned char byte) { value_ = (value_ ^ byte) * 0x100000001B3ULL; }

  uint64_t value_ = 0xCBF29CE484222325ULL;
};

/// A digest as it is kept: half the size, and it cannot be extended.
struct FoldedDigest {
  constexpr FoldedDigest() = default;
  constexpr explicit FoldedDigest(uint32_t stored) : value(stored) {}
  constexpr FoldedDigest(Digest whole) : value(whole.value()) {}

  auto operator<=>(const FoldedDigest&) const = default;

  uint32_t value = 0;
};

/// The paths that an object sets. An item of a list that merges by key goes by that key.
struct FieldSet {
  FieldSet() = default;
  explicit FieldSet(std::vector<FoldedDigest> paths);

  CopyOnWrite<std::vector<FoldedDigest>> sorted_paths;

  /// Marks that no field's name can be.
  static constexpr std::string_view kNull = "(null)";
  static constexpr Digest kMarksTemplate = Digest() / "(marks-template)";
  static constexpr Digest kServerSide = Digest() / "(server-side)";

  bool has(FoldedDigest path) const { return std::ranges::binary_search(*sorted_paths, path); }
  bool has_null_at(Digest path) const { return has(path / kNull); }
  bool is_server_side() const { return has(kServerSide); }
};

/// One scalar of a pod template: enough to see a change, without keeping what it says.
struct FieldDigest {
  FoldedDigest path;
  uint16_t value = 0;    ///< 0 if empty. Few bits, so that it says little of a secret.
  bool implied = false;  ///< Empty, or what the API server would fill in.

  bool operator==(const FieldDigest&) const = default;
};

/// The scalars of a pod template. The paths are kept apart from the values, since the revisions of
/// a workload mostly have the same ones.
struct FieldDigests {
  struct Path {
    FoldedDigest digest;
    bool implied = false;

    bool operator==(const Path&) const = default;
  };

  FieldDigests() = default;
  explicit FieldDigests(std::vector<FieldDigest> leaves);

  bool empty() const { return values->empty(); }
  std::vector<FieldDigest> sorted_by_path() const;
  std::optional<FieldDigest> find(FoldedDigest path) const;
  /// Stands for the whole template in a `FieldSet`, to show whether an apply repeats the last. One
  /// without the implied leaves is the same for a manifest and for what the server stores of it.
  Digest mark(bool with_implied = true) const;
  bool operator==(const FieldDigests&) const = default;

  CopyOnWrite<std::vector<Path>> paths;       ///< Sorted.
  CopyOnWrite<std::vector<uint16_t>> values;  ///< One for each path.
};

}  // namespace schedlint
