#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "read/syntax/tree_builder.h"

namespace schedlint::read {

/// Parses the one YAML document in `source[begin, end)`. Throws SyntaxError.
std::unique_ptr<Tree> parse_yaml(std::string_view source, size_t begin, size_t end,
                                 const ItemSink& sink = {});

/// Parses the JSON value at `offset`. The tree points into `source`, and ends after the blanks that
/// follow the value. With a sink, a listed Pod has only the fields that are read. Throws
/// SyntaxError.
std::unique_ptr<Tree> parse_json(std::string_view source, const ItemSink& sink = {},
                                 size_t offset = 0);

/// A JSON List in two parts, for two threads. `cut` is a guess at where one of its items begins,
/// and each part checks what it can of that. Both throw SyntaxError.
struct JsonHalves {
  std::string_view source;
  size_t cut;

  /// Nothing if no place past `earliest` looks like the start of an item.
  static std::optional<JsonHalves> of(std::string_view source, size_t earliest);
  /// Streams the items before the cut. False if the guess was wrong.
  bool parse_first(const ItemSink& sink) const;
  /// Streams the others, and gives the rest of the List. Null if the guess was wrong.
  std::unique_ptr<Tree> parse_second(const ItemSink& sink) const;
};

}  // namespace schedlint::read
