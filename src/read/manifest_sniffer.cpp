#include "read/manifest_sniffer.h"

#include <algorithm>
#include <bitset>
#include <utility>

#include "model/kinds.h"
#include "model/text.h"

namespace schedlint::read {
namespace {

std::string_view leading_word(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("\"': \t"), text.size()));
  return text.substr(0, text.substr(0, 64).find_first_of("\"':,} \t\r\n"));
}

/// The keys of one object. A manifest that lacks one of the usual ones still has two.
class TopKeys {
 public:
  /// `entry` starts at the key. True once the object looks like one of Kubernetes'.
  bool add(std::string_view entry) {
    const std::string_view key = leading_word(entry);
    const std::string folded = lowercase(key);
    size_t index = 0;
    for (const char* usual : {"apiversion", "kind", "metadata", "spec"}) {
      if (folded == usual) seen_.set(index);
      ++index;
    }
    return seen_.count() > 1 || (seen_.test(0) && key == "items");
  }

 private:
  std::bitset<4> seen_;
};

/// JSON, or YAML in flow style. In an array, only the first object counts.
bool has_manifest_in_flow(std::string_view text) {
  const size_t top = text.starts_with('[') ? 2 : 1;
  size_t depth = 0;
  bool awaits_key = false;
  TopKeys keys;
  for (size_t at = 0; at < text.size(); ++at) {
    const char next = text[at];
    if (static_cast<unsigned char>(next) <= ' ') continue;
    if (std::exchange(awaits_key, next == '{' || next == ',') && depth == top &&
        keys.add(text.substr(at)))
      return true;
    if (next == '"') {
      for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at)
        at += text[at] == '\\' ? 1U : 0U;
    } else if (next == '{' || next == '[') {
      ++depth;
    } else if ((next == '}' || next == ']') && depth > 0) {
      if (depth-- != top) continue;
      if (top > 1) return false;
      keys = {};
    }
  }
  return false;
}

bool has_manifest_in_document(std::string_view text) {
  size_t top = std::string_view::npos;
  TopKeys keys;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const size_t indent = line.find_first_not_of(" \t\r-\xEF\xBB\xBF\xC2\xA0");
    const std::string_view rest = text.substr(std::min(indent, line.size()));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const bool is_template =
        rest.starts_with("{{") || rest.starts_with("{%") || rest.starts_with("{#");
    if (indent == std::string_view::npos || is_template || has_text("#/*%<=>", rest.substr(0, 1)))
      continue;
    if (top == std::string_view::npos && (rest[0] == '{' || rest[0] == '['))
      return has_manifest_in_flow(rest);
    // An indentation that is one off is a common typo.
    if (top == std::string_view::npos) top = indent;
    if (indent <= top + 1 && keys.add(rest)) return true;
  }
  return false;
}

/// For a manifest that a paste, an encoding or colour codes have left with no shape.
bool names_a_kind_anywhere(std::string_view text) {
  constexpr size_t kLargestByHand = size_t{1} << 20U;
  constexpr size_t kBetweenKeyAndValue = 16;
  if (text.size() > kLargestByHand) return false;
  const std::string ascii = replace_all(text, std::string_view("\0", 1), "");
  if (!has_text(ascii, "apiVersion")) return false;
  const std::vector<std::string_view> after_each = split(ascii, "kind");
  return std::any_of(after_each.begin() + 1, after_each.end(), [&](std::string_view rest) {
    rest = rest.substr(0, rest.find('\n'));
    const size_t name =
        rest.substr(0, kBetweenKeyAndValue).find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (name == std::string_view::npos) return false;
    rest.remove_prefix(name);
    return kind_named(leading_word(rest)).has_value();
  });
}

}  // namespace

bool may_be_manifest(std::string_view text) {
  return std::ranges::any_of(split(text, "\n---"), has_manifest_in_document) ||
         names_a_kind_anywhere(text);
}

}  // namespace schedlint::read
