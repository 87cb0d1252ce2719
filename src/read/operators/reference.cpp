#include "read/operators/reference.h"

#include "model/text.h"

namespace schedlint::read {

std::optional<std::vector<std::string>> parse_reference(std::string_view text) {
  if (!is_reference(text)) return std::nullopt;
  std::vector<std::string> keys;
  while (!text.empty()) {
    const bool is_bracketed = text.starts_with('[');
    if (!is_bracketed && !text.starts_with(keys.empty() ? '$' : '.')) return std::nullopt;
    text.remove_prefix(1);
    const size_t end =
        is_bracketed ? text.find(']') : std::min(text.find_first_of(".[]$ "), text.size());
    if (end == 0 || end == std::string_view::npos) return std::nullopt;
    keys.emplace_back(text.substr(0, end));
    text.remove_prefix(end + (is_bracketed ? 1 : 0));
  }
  return keys;
}

std::vector<std::string_view> alternatives_in(std::string_view text) {
  std::vector<std::string_view> parts = split(text, "|");
  for (std::string_view& part : parts) part = trimmed(part);
  return parts;
}

std::vector<std::string> placeholders_in(std::string_view text) {
  std::vector<std::string> found;
  for (size_t at = 0; (at = text.find("${", at)) != std::string_view::npos; at += 2)
    found.push_back(fmt::format("${}", text.substr(at + 2, text.find('}', at) - at - 2)));
  return found;
}

Condition Condition::parse(std::string_view text) {
  for (const std::string_view comparison : {" == ", " != ", " > ", " has "}) {
    if (const size_t at = text.find(comparison); at != std::string_view::npos)
      return {text.substr(0, at), trimmed(comparison),
              trimmed(text.substr(at + comparison.size()))};
  }
  return {text};
}

}  // namespace schedlint::read
