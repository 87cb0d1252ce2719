#include "project/render/json.h"

#include <boost/json/serialize.hpp>

#include "model/text.h"
#include "project/render/rendered.h"
#include "read/syntax/documents.h"

namespace schedlint::project {

Json to_json(const read::Value& value) {
  using enum read::Value::Type;
  switch (value.type) {
    case Null:
      return nullptr;
    case Bool:
      return value.text == "true";
    case Integer:
    case Float:
      if (const std::optional<int64_t> whole = parse_integer(value.text)) return *whole;
      return std::strtod(std::string(value.text).c_str(), nullptr);
    case String:
      return boost::json::string(value.text);
    case List: {
      JsonList list;
      for (const read::Value& item : value.children()) list.push_back(to_json(item));
      return list;
    }
    case Map:
      break;
  }
  JsonMap map;
  for (const read::Value& entry : value.children()) map[entry.key] = to_json(entry);
  return map;
}

std::string to_text(const Json& value) { return boost::json::serialize(value); }

std::vector<Json> parse_documents(std::string_view text, const std::string& file) {
  std::vector<Json> documents;
  read::read_documents(
      text, {.document = [&](const auto& tree) { documents.push_back(to_json(tree->root)); },
             .error =
                 [&](const read::SyntaxError& error) {
                   const auto line = std::ranges::count(text.substr(0, error.offset), '\n') + 1;
                   throw Gap{Gap::kBrokenFile, fmt::format("{}:{}: {}", file, line, error.what())};
                 }});
  return documents;
}

Json parse_document(std::string_view text, const std::string& file) {
  std::vector<Json> documents = parse_documents(text, file);
  return documents.empty() ? Json() : std::move(documents.front());
}

const Json& at(const Json& value, std::string_view keys) {
  static const Json kNull;
  const Json* found = &value;
  if (keys.empty()) return *found;
  for (const std::string_view key : split(keys, ".")) {
    found = found->is_object() ? found->get_object().if_contains(key) : nullptr;
    if (found == nullptr) return kNull;
  }
  return *found;
}

const JsonList& list_at(const Json& value, std::string_view keys) {
  static const JsonList kEmpty;
  const Json& found = at(value, keys);
  return found.is_array() ? found.get_array() : kEmpty;
}

const JsonMap& map_at(const Json& value, std::string_view keys) {
  static const JsonMap kEmpty;
  const Json& found = at(value, keys);
  return found.is_object() ? found.get_object() : kEmpty;
}

std::string text_at(const Json& value, std::string_view keys) {
  return scalar_text(at(value, keys));
}

std::vector<std::string> texts_at(const Json& value, std::string_view keys) {
  std::vector<std::string> texts;
  for (const Json& item : list_at(value, keys)) texts.push_back(scalar_text(item));
  return texts;
}

bool flag_at(const Json& value, std::string_view keys) { return text_at(value, keys) == "true"; }

std::string scalar_text(const Json& value) {
  if (value.is_string()) return std::string(value.get_string());
  if (value.is_double()) return fmt::format("{}", value.get_double());
  return value.is_number() || value.is_bool() ? to_text(value) : "";
}

void merge_into(Json& base, const Json& over) {
  if (!base.is_object() || !over.is_object()) {
    base = over;
    return;
  }
  for (const auto& entry : over.get_object())
    merge_into(base.get_object()[entry.key()], entry.value());
}

}  // namespace schedlint::project
