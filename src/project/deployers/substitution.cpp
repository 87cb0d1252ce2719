#include "project/deployers/substitution.h"

#include <fnmatch.h>

#include <algorithm>

#include "model/text.h"
#include "project/render/stand_ins.h"
#include "read/limits.h"

namespace schedlint::project {
namespace {

/// Of the `${` that `text` starts with; npos if it stays open.
size_t closing_brace(std::string_view text) {
  size_t depth = 0;
  for (size_t at = 0; at < text.size() && depth <= read::limits::kNesting; ++at) {
    if (text.substr(at).starts_with("${")) ++depth;
    if (text[at] == '}' && --depth == 0) return at;
  }
  return std::string_view::npos;
}

/// `#`, `##`, `%` and `%%`.
std::string trim_match(const std::string& value, std::string_view form) {
  const bool is_prefix = form[0] == '#';
  const bool is_greedy = form.size() > 1 && form[1] == form[0];
  const std::string pattern(form.substr(is_greedy ? 2 : 1));
  for (size_t step = 0; step <= value.size(); ++step) {
    const size_t size = is_greedy ? value.size() - step : step;
    const std::string part = value.substr(is_prefix ? 0 : value.size() - size, size);
    if (fnmatch(pattern.c_str(), part.c_str(), 0) == 0)
      return value.substr(is_prefix ? size : 0, value.size() - size);
  }
  return value;
}

/// `/x/y`, `//x/y`, `/#x/y` and `/%x/y`, without the first slash.
std::string replace_match(std::string value, std::string_view form) {
  const char mode = form.find_first_of("/#%") == 0 ? form[0] : ' ';
  form.remove_prefix(mode == ' ' ? 0 : 1);
  const std::string_view from = form.substr(0, form.find('/'));
  const std::string_view to = form.substr(std::min(from.size() + 1, form.size()));
  size_t at = mode == '%' ? value.rfind(from) : value.find(from);
  if ((mode == '#' && at != 0) || (mode == '%' && !value.ends_with(from))) return value;
  while (at != std::string::npos) {
    value.replace(at, from.size(), to);
    at = mode == '/' && !from.empty() ? value.find(from, at + to.size()) : std::string::npos;
  }
  return value;
}

/// `n` and `n:length`.
std::string slice(const std::string& value, std::string_view form) {
  const std::vector<std::string_view> parts = split(form, ":");
  const int64_t size = std::ssize(value);
  int64_t start = parse_integer(trimmed(parts[0])).value_or(0);
  start = std::clamp<int64_t>(start < 0 ? size + start : start, 0, size);
  const int64_t length = parts.size() > 1 ? parse_integer(parts[1]).value_or(size) : size;
  return value.substr(static_cast<size_t>(start), static_cast<size_t>(length));
}

std::string change_case(std::string value, std::string_view form) {
  for (char& c : value) {
    c = static_cast<char>(form[0] == '^' ? std::toupper(c) : std::tolower(c));
    if (form.size() == 1) break;
  }
  return value;
}

/// `inside` is what stands between `${` and `}`.
std::string expand(std::string_view inside, const Variables& variables) {
  const bool wants_length = inside.starts_with('#');
  inside.remove_prefix(wants_length ? 1 : 0);
  const std::string name(inside.begin(), std::ranges::find_if(inside, [](unsigned char c) {
                           return std::isalnum(c) == 0 && c != '_';
                         }));
  const std::string form = substitute(inside.substr(name.size()), variables);
  const std::optional<std::string> value = variables(name);
  const bool has_default =
      form.starts_with('=') || (form.starts_with(':') && form.find_first_of("=-?+") == 1);
  if (has_default && value.value_or("").empty()) return form.substr(form[0] == '=' ? 1 : 2);
  if (!value || may_hold_unknown_field(*value)) return stand_in_for(name);
  if (wants_length) return std::to_string(value->size());
  if (form.empty() || has_default) return *value;
  switch (form[0]) {
    case '^':
    case ',':
      return change_case(*value, form);
    case '#':
    case '%':
      return trim_match(*value, form);
    case '/':
      return replace_match(*value, std::string_view(form).substr(1));
    case ':':
      return slice(*value, std::string_view(form).substr(1));
    default:
      return stand_in_for(name);
  }
}

}  // namespace

std::string substitute(std::string_view text, const Variables& variables) {
  std::string result;
  for (size_t at = 0; (at = text.find('$')) != std::string_view::npos;) {
    result += text.substr(0, at);
    text.remove_prefix(at);
    if (!text.starts_with("${")) {
      result += '$';
      text.remove_prefix(text.starts_with("$$") ? 2 : 1);
      continue;
    }
    const size_t end = closing_brace(text);
    if (end == std::string_view::npos) break;
    result += expand(text.substr(2, end - 2), variables);
    text.remove_prefix(end + 1);
  }
  return result + std::string(text);
}

}  // namespace schedlint::project
