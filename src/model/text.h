#pragma once

#include <fmt/core.h>

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/symbol.h"

namespace schedlint {

/// A whole decimal number with an optional sign, as Go's ParseInt reads it.
std::optional<int64_t> parse_integer(std::string_view text);

/// As `find`, but quick in a long text whose bytes often match the first of `part`.
size_t find_text(std::string_view text, std::string_view part);
inline bool has_text(std::string_view text, std::string_view part) {
  return find_text(text, part) != std::string_view::npos;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
/// The first of the two that is not empty.
inline std::string either(std::string preferred, std::string_view fallback) {
  return preferred.empty() ? std::string(fallback) : std::move(preferred);
}
/// Of ASCII letters.
std::string lowercase(std::string_view text);
/// Without spaces at its ends.
std::string_view trimmed(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// "a, b, c and 4 more".
std::string sample(const std::vector<std::string>& parts, size_t most = 3);

/// "1 node", "2 nodes".
std::string count_of(std::integral auto count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

inline bool starts_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

/// Without the bytes that are not UTF-8.
std::string valid_utf8(std::string_view text);

/// Valid UTF-8 on one line, with control characters spelt out.
std::string printable(std::string_view text);

/// Without the user, the password and the tokens of each URL in it.
std::string without_credentials(std::string_view text);

/// Whether a shell pattern matches, where `*` also matches `/`. Every setting's patterns mean this.
bool matches_pattern(std::string_view pattern, std::string_view text);
template <typename Patterns>
bool matches_any(const Patterns& patterns, std::string_view text) {
  for (const auto& pattern : patterns) {
    if constexpr (std::is_same_v<decltype(pattern), const Symbol&>) {
      if (matches_pattern(pattern.view(), text)) return true;
    } else if (matches_pattern(pattern, text)) {
      return true;
    }
  }
  return false;
}

/// A user's text in backticks: shortened if it is long, and without credentials.
std::string quote(std::string_view text);
inline std::string quote(const Symbol& text) { return quote(text.view()); }
std::vector<std::string> quote_each(const std::vector<std::string>& words);

/// In quotes. It is also a YAML scalar.
std::string json_string(std::string_view text);

/// Insertions, deletions, changes and swaps between two words, ignoring case.
size_t edit_distance(std::string_view left, std::string_view right);

/// The candidate that `word` is most likely a typo for, if any is close.
std::optional<std::string> nearest(std::string_view word,
                                   const std::vector<std::string>& candidates);

/// All that are as close as that one.
std::vector<std::string> all_nearest(std::string_view word,
                                     const std::vector<std::string>& candidates);

/// Whether two words differ only in case, punctuation or the order of two letters.
bool is_plain_slip(std::string_view written, std::string_view meant);

}  // namespace schedlint

template <>
struct fmt::formatter<schedlint::Symbol> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static auto format(const schedlint::Symbol& symbol, format_context& context) {
    return fmt::format_to(context.out(), "{}", symbol.view());
  }
};
