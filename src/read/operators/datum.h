#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "read/syntax/value.h"

namespace schedlint::read {

/// A piece of YAML that can be rearranged, and remembers where in a custom resource it came from.
struct Datum {
  Value::Type type = Value::Type::Null;
  std::string key;
  std::string text;
  std::vector<Datum> children;  ///< A null one only says where that field would be written.

  std::optional<FieldPath> from;
  bool is_exact = false;    ///< A change to it is the same change at `from`.
  bool is_written = false;  ///< A user wrote it, and no description added or computed it.

  /// With `from`, it and all below it count as written there.
  static Datum copy_of(const Value& value, const std::optional<FieldPath>& from = {});
  static Datum of_text(std::string text) {
    return {.type = Value::Type::String, .text = std::move(text)};
  }

  explicit operator bool() const { return type != Value::Type::Null; }
  bool is_map() const { return type == Value::Type::Map; }
  bool is_list() const { return type == Value::Type::List; }
  const Datum* find(std::string_view name) const;
  /// Null if it is absent.
  const Datum& operator[](std::string_view name) const;
  /// Adds the entry, or replaces its namesake.
  void set(std::string name, Datum value);
};

/// Lays `over` on `base`. Maps merge, and so do containers and volumes, by name. Other lists
/// replace.
void merge_data(Datum& base, const Datum& over);

/// Without what a description has added, but for the names of containers.
Datum written_part_of(const Datum& datum);

/// For the decoders. Null entries are left out.
std::unique_ptr<Tree> to_tree(const Datum& datum);

}  // namespace schedlint::read
