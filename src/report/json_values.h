#pragma once

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <vector>

#include "model/text.h"

/// For this layer's own use.
namespace schedlint::report {

namespace json = boost::json;

inline json::string text(std::string_view value) { return {valid_utf8(value)}; }

template <typename Item, typename Convert>
json::array array_of(const std::vector<Item>& items, Convert convert) {
  json::array array;
  array.reserve(items.size());
  for (const Item& item : items) array.push_back(convert(item));
  return array;
}

}  // namespace schedlint::report
