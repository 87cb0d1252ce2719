#include "read/syntax/json_text.h"

#include "model/text.h"

namespace schedlint::read {

std::string json_of(const Value& value) {
  if (value.type == Value::Type::Null) return "null";
  if (value.is_scalar())
    return value.type == Value::Type::String ? json_string(value.text) : std::string(value.text);
  const bool is_map = value.type == Value::Type::Map;
  std::vector<std::string> parts;
  for (const Value& child : value.children())
    parts.push_back((is_map ? json_string(child.key) + ":" : "") + json_of(child));
  return is_map ? "{" + join(parts, ",") + "}" : "[" + join(parts, ",") + "]";
}

}  // namespace schedlint::read
