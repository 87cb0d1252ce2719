#include "read/syntax/json_text.h"

#include <functional>

#include "model/collections.h"
#include "model/text.h"

namespace schedlint::read {

namespace {

template <typename Node>
std::string to_json(const Node& value) {
  if (value.type == Value::Type::Null) return "null";
  if (value.type < Value::Type::List)
    return value.type == Value::Type::String ? json_string(value.text) : std::string(value.text);
  const bool is_map = value.type == Value::Type::Map;
  std::vector<std::string> parts =
      transformed(std::invoke(&Node::children, value), [&](const Node& child) {
        return (is_map ? json_string(child.key) + ":" : "") + to_json(child);
      });
  return is_map ? "{" + join(parts, ",") + "}" : "[" + join(parts, ",") + "]";
}

}  // namespace

std::string json_of(const Value& value) { return to_json(value); }
std::string json_of(const Document& value) { return to_json(value); }

}  // namespace schedlint::read
