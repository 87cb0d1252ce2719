#pragma once

#include <memory>
#include <string_view>

#include "read/tree_builder.h"

namespace schedlint::read {

/// Parses the one YAML document in `source[begin, end)`. Throws SyntaxError.
std::unique_ptr<Tree> parse_yaml(std::string_view source, size_t begin, size_t end,
                                 const ItemSink& sink = {});

/// Parses the JSON value at `offset`, and moves `offset` past it and the blanks after it. The tree
/// points into `source`. Throws SyntaxError.
std::unique_ptr<Tree> parse_json(std::string_view source, size_t& offset,
                                 const ItemSink& sink = {});

}  // namespace schedlint::read
