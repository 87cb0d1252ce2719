#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "read/syntax/value.h"

namespace schedlint::read {

/// A piece of YAML that can be rearranged, and remembers where in a custom resource it came from.
struct Document {
  Value::Type type = Value::Type::Null;
  std::string key;
  std::string text;
  std::vector<Document> children;  ///< A null one only says where that field would be written.

  std::optional<FieldPath> from;
  bool is_exact = false;    ///< A change to it is the same change at `from`.
  bool is_written = false;  ///< A user wrote it, and no description added or computed it.

  /// With `from`, it and all below it count as written there.
  static Document copy_of(const Value& value, const std::optional<FieldPath>& from = {});
  static Document of_text(std::string text) {
    return {.type = Value::Type::String, .text = std::move(text)};
  }

  explicit operator bool() const { return type != Value::Type::Null; }
  bool is_map() const { return type == Value::Type::Map; }
  bool is_list() const { return type == Value::Type::List; }
  const Document* find(std::string_view name) const;
  /// Null if it is absent.
  const Document& operator[](std::string_view name) const;
  /// Adds the entry, or replaces its namesake.
  void set(std::string name, Document value);
};

/// Lays `over` on `base`. Maps merge, and so do containers and volumes, by name. Other lists
/// replace.
void merge_data(Document& base, const Document& over);

/// Without what a description has added, but for the names of containers.
Document written_part_of(const Document& node);

/// For the decoders. Null entries are left out.
std::unique_ptr<Tree> to_tree(const Document& node);

}  // namespace schedlint::read
