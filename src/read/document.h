#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/symbol_map.h"
#include "read/syntax/value.h"

namespace schedlint::read {

/// YAML or JSON that can be edited, or a part of it. `Value` is the faster, read-only view.
struct Document {
  Value::Type type = Value::Type::Null;
  std::string key;                 ///< For an entry of a map.
  std::string text;                ///< A scalar; numbers and booleans as JSON spells them.
  std::vector<Document> children;  ///< A null may have some, to say where they would be written.

  std::optional<FieldPath> from;  ///< Its place in a custom resource.
  bool is_exact = false;          ///< A change to it is the same change at `from`.
  bool is_written = false;        ///< A user wrote it, and no description added or computed it.

  /// With `from`, the copy and all below it count as written there.
  static Document copy_of(const Value& value, const std::optional<FieldPath>& from = {});

  explicit operator bool() const { return type != Value::Type::Null; }
  bool is_map() const { return type == Value::Type::Map; }
  bool is_list() const { return type == Value::Type::List; }
  bool is_string() const { return type == Value::Type::String; }
  /// Compares content, in which the order of a map's entries does not count.
  bool operator==(const Document& other) const;

  const Document* find(std::string_view name) const;
  /// Null if the entry is absent.
  const Document& operator[](std::string_view name) const;
  /// Adds the entry, or replaces the one with that key.
  void set(std::string name, Document value);
  void erase(std::string_view name);
  /// Moves the entry out. Null if it is absent.
  Document take(std::string_view name);
  /// Unlike an assignment, keeps the key.
  void replace(Document value);
};

Document string_of(std::string text);
Document boolean_of(bool value);
Document list_of(std::vector<Document> items = {});

/// An argument of `map_of`.
struct MapEntry {
  MapEntry(std::string name, Document content) : key(std::move(name)), value(std::move(content)) {}
  MapEntry(std::string name, std::string_view text)
      : MapEntry(std::move(name), string_of(std::string(text))) {}

  std::string key;
  Document value;
};
Document map_of(std::initializer_list<MapEntry> entries = {});

/// Null if there are no entries, as the API server leaves an empty map out.
template <typename T>
Document map_document(const SymbolMap<T>& entries) {
  Document map;
  for (const auto& [key, value] : entries) map.set(key.str(), string_of(value.str()));
  return map;
}

// Each takes keys joined by dots, and gives the empty value for an absent field or another type.
const Document& at(const Document& root, std::string_view keys);
const Document& map_at(const Document& root, std::string_view keys = {});
const std::vector<Document>& list_at(const Document& root, std::string_view keys = {});
std::string text_at(const Document& root, std::string_view keys);
std::vector<std::string> texts_at(const Document& root, std::string_view keys = {});
bool flag_at(const Document& root, std::string_view keys);

/// Calls `visit` with the text of each string that is a value.
template <typename Node, typename Visit>
void for_each_string(Node& node, const Visit& visit) {
  if (node.is_string()) visit(node.text);
  for (Node& child : node.children) for_each_string(child, visit);
}

/// How a tool's merge differs from Helm's, where maps merge at every depth and all else replaces.
struct MergeRules {
  std::span<const std::string_view> by_name;  ///< The keys of lists whose items merge by `name`.
  bool joins_lists = false;                   ///< Only those at the top level.
  bool skips_blanks = false;                  ///< An entry that is null or "" does not count.
  bool null_is_absent = false;                ///< A null replaces nothing, but keeps its place.
};
void merge(Document& base, const Document& over, const MergeRules& rules = {});

/// For the decoders. Null entries are left out.
std::unique_ptr<Tree> to_tree(const Document& node);

}  // namespace schedlint::read
