#include "model/text.h"
#include "model/collections.h"

#include <fmt/ranges.h>
#include <fnmatch.h>
#include <algorithm>
#include <boost/json/serialize.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <cctype>
#include <charconv>
#include <cstring>
#include <numeric>

namespace schedlint {
namespace {

bool same_letter(char left, char right) {
  return std::tolower(static_cast<unsigned char>(left)) ==
         std::tolower(static_cast<unsigned char>(right));
}

/// C0 and C1 controls, and the marks that reorder or break a line.
bool is_control(char32_t point) {
  return point < 0x20 || (point >= 0x7F && point < 0xA0) || (point >= 0x2028 && point <= 0x202E) ||
         (point >= 0x2066 && point <= 0x2069);
}

}  // namespace

std::optional<int64_t> parse_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

size_t find_text(std::string_view text, std::string_view part) {
  constexpr size_t kWorthATable = 1024;
  if (text.size() < kWorthATable || part.empty()) return text.find(part);
  const void* found = memmem(text.data(), text.size(), part.data(), part.size());
  return found != nullptr ? static_cast<size_t>(static_cast<const char*>(found) - text.data())
                          : std::string_view::npos;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  parts.push_back(text);
  return parts;
}

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  return fmt::to_string(fmt::join(split(text, from), to));
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string sample(const std::vector<std::string>& parts, size_t most) {
  if (parts.size() <= most + 1) return join(parts, ", ");
  const std::vector shown(parts.begin(), parts.begin() + static_cast<ptrdiff_t>(most));
  return fmt::format("{} and {} more", join(shown, ", "), parts.size() - most);
}

std::string valid_utf8(std::string_view text) {
  return boost::locale::conv::utf_to_utf<char>(text.begin(), text.end());
}

std::string printable(std::string_view text) {
  using boost::locale::conv::utf_to_utf;
  std::u32string shown;
  for (const char32_t point : utf_to_utf<char32_t>(text.begin(), text.end())) {
    if (is_control(point)) {
      shown += utf_to_utf<char32_t>(fmt::format("\\u{:04x}", static_cast<uint32_t>(point)));
    } else {
      shown += point;
    }
  }
  return utf_to_utf<char>(shown);
}

std::string without_credentials(std::string_view text) {
  std::string clean;
  for (size_t scheme = text.find("://"); scheme != std::string_view::npos;
       scheme = text.find("://")) {
    clean += text.substr(0, scheme + 3);
    text.remove_prefix(scheme + 3);
    std::string_view url = text.substr(0, text.find_first_of(" \t\r\n\"`"));
    text.remove_prefix(url.size());
    // A password may hold a `/`, and an `@` in a path may start a version or a digest.
    const std::string_view host = url.substr(0, url.find('/'));
    const bool has_password = has_text(host, ":") && !has_text(host, "@") &&
                              !host.starts_with('[') &&
                              !parse_integer(host.substr(host.find(':') + 1));
    url.remove_prefix((has_password ? url.substr(0, url.find("@sha256:")) : host).rfind('@') + 1);
    const size_t query = url.find('?');
    clean += url.substr(0, query);
    if (query == std::string_view::npos) continue;
    std::vector<std::string> parameters;
    for (const std::string_view one : split(url.substr(query + 1), "&")) {
      const bool is_revision = one.starts_with("ref=") || one.starts_with("version=");
      parameters.emplace_back(is_revision ? one : "...");
    }
    clean += "?" + join(parameters, "&");
  }
  return clean.append(text);
}

bool matches_pattern(std::string_view pattern, std::string_view text) {
  // A user's name may hold a bracket or a backslash, and still matches itself.
  const auto [differs, in_text] = std::ranges::mismatch(pattern, text);
  if (differs == pattern.end() && in_text == text.end()) return true;
  // Most texts differ before the first wildcard, which spares the copies that fnmatch needs.
  const auto is_special = [](char c) { return c == '*' || c == '?' || c == '[' || c == '\\'; };
  return std::any_of(pattern.begin(), differs == pattern.end() ? differs : differs + 1,
                     is_special) &&
         pattern.find_first_of("*?[") != std::string_view::npos &&
         fnmatch(std::string(pattern).c_str(), std::string(text).c_str(), 0) == 0;
}

std::string quote(std::string_view text) {
  constexpr size_t kLongest = 330;  // A valid key has up to 317 characters.
  return fmt::format("`{}{}`", printable(without_credentials(text).substr(0, kLongest)),
                     text.size() > kLongest ? "..." : "");
}

std::vector<std::string> quote_each(const std::vector<std::string>& words) {
  return transformed(words, [](const std::string& word) { return quote(word); });
}

std::string json_string(std::string_view text) {
  return boost::json::serialize(boost::json::string_view(text));
}

size_t edit_distance(std::string_view left, std::string_view right) {
  std::vector<size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  std::vector<size_t> above = row;
  std::vector<size_t> two_above = row;
  for (size_t i = 1; i <= left.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= right.size(); ++j) {
      const size_t change = same_letter(left[i - 1], right[j - 1]) ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && same_letter(left[i - 1], right[j - 2]) &&
          same_letter(left[i - 2], right[j - 1])) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::optional<std::string> nearest(std::string_view word,
                                   const std::vector<std::string>& candidates) {
  std::optional<std::string> best;
  size_t limit = std::clamp<size_t>(word.size() / 4, 1, 3) + 1;
  for (const std::string& candidate : candidates) {
    const auto [shorter, longer] = std::minmax({word.size(), candidate.size()});
    if (candidate == word || longer - shorter >= limit) continue;
    if (const size_t distance = edit_distance(word, candidate); distance < limit) {
      limit = distance;
      best = candidate;
    }
  }
  return best;
}

std::vector<std::string> all_nearest(std::string_view word,
                                     const std::vector<std::string>& candidates) {
  std::vector<std::string> found;
  if (const std::optional<std::string> best = nearest(word, candidates)) {
    const size_t distance = edit_distance(word, *best);
    std::ranges::copy_if(candidates, std::back_inserter(found), [&](const std::string& one) {
      return one != word && edit_distance(word, one) == distance;
    });
  }
  return found;
}

bool is_plain_slip(std::string_view written, std::string_view meant) {
  const auto essence = [](std::string_view word) {
    std::string kept;
    for (const unsigned char byte : word) {
      if (std::isalnum(byte) != 0) kept += static_cast<char>(std::tolower(byte));
    }
    return kept;
  };
  std::string ours = essence(written);
  const std::string theirs = essence(meant);
  const auto typo = std::ranges::mismatch(ours, theirs).in1;
  if (ours.end() - typo >= 2 && typo[0] > '9' && typo[1] > '9') std::iter_swap(typo, typo + 1);
  return ours == theirs;
}

}  // namespace schedlint
