#pragma once

#include <memory>
#include <string_view>
#include <vector>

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

/// A JSON List in parts, for several threads. Each cut is a guess at where an item begins, which
/// the part before it checks.
class JsonParts {
 public:
  /// `can_start` says whether a part may start with this item.
  JsonParts(std::string_view source, size_t bytes_each, bool (*can_start)(const Value& item));

  size_t size() const { return cuts_.size() - 1; }
  /// Streams the items of the parts from `first` to `last`. False if the next part does not start
  /// with an item. After the final part, `list` is the rest of the List. Throws SyntaxError.
  bool parse(size_t first, size_t last, const ItemSink& sink, std::unique_ptr<Tree>& list) const;

 private:
  std::string_view source_;
  std::vector<size_t> cuts_;  ///< From the first item to the end of the text.
};

}  // namespace schedlint::read
