#pragma once

#include <boost/json/value.hpp>
#include <string>
#include <vector>

#include "read/syntax/value.h"

/// The deploy tools' own objects are read loosely, and changed, so they are held as plain JSON.
namespace schedlint::project {

using Json = boost::json::value;
using JsonList = boost::json::array;
using JsonMap = boost::json::object;

Json to_json(const read::Value& value);
/// It is YAML too.
std::string to_text(const Json& value);

/// Both throw a Gap that names `file`. An empty text gives null.
std::vector<Json> parse_documents(std::string_view text, const std::string& file);
Json parse_document(std::string_view text, const std::string& file);

// Each takes keys joined by dots, and gives the empty value for an absent field or another type.
const Json& at(const Json& value, std::string_view keys);
const JsonList& list_at(const Json& value, std::string_view keys);
const JsonMap& map_at(const Json& value, std::string_view keys);
std::string text_at(const Json& value, std::string_view keys);
std::vector<std::string> texts_at(const Json& value, std::string_view keys);
bool flag_at(const Json& value, std::string_view keys);

/// Of a string, a number or a boolean.
std::string scalar_text(const Json& value);

/// Maps merge at every depth. Anything else in `over` replaces.
void merge_into(Json& base, const Json& over);

/// Calls `visit` with each string that is a value.
template <typename Tree, typename Visit>
void for_each_string(Tree& value, const Visit& visit) {
  if (value.is_string()) visit(value);
  if (value.is_array()) {
    for (auto& item : value.get_array()) for_each_string(item, visit);
  } else if (value.is_object()) {
    for (auto& entry : value.get_object()) for_each_string(entry.value(), visit);
  }
}

}  // namespace schedlint::project
