#include "cel/semver.h"

#include <algorithm>
#include <tuple>

#include "model/text.h"

namespace schedlint::cel {
namespace {

bool is_numeric(std::string_view part) {
  return !part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos;
}

bool has_leading_zero(std::string_view part) {
  return part.size() > 1 && part.front() == '0' && is_numeric(part);
}

bool are_identifiers(std::string_view dotted, bool allows_leading_zeros) {
  return std::ranges::all_of(split(dotted, "."), [&](std::string_view part) {
    return !part.empty() && (allows_leading_zeros || !has_leading_zero(part)) &&
           lowercase(part).find_first_not_of("-0123456789abcdefghijklmnopqrstuvwxyz") ==
               std::string::npos;
  });
}

/// Numbers come before words, and are ordered by size.
auto rank_of(std::string_view part) {
  return std::tuple(!is_numeric(part), is_numeric(part) ? part.size() : 0, part);
}

}  // namespace

std::optional<Semver> Semver::parse(std::string_view text) {
  Semver version;
  if (const size_t plus = text.find('+'); plus != std::string_view::npos) {
    if (!are_identifiers(text.substr(plus + 1), true)) return std::nullopt;
    text = text.substr(0, plus);
  }
  if (const size_t dash = text.find('-'); dash != std::string_view::npos) {
    version.prerelease = text.substr(dash + 1);
    if (!are_identifiers(version.prerelease, false)) return std::nullopt;
    text = text.substr(0, dash);
  }
  const std::vector<std::string_view> parts = split(text, ".");
  if (parts.size() != version.numbers.size()) return std::nullopt;
  for (size_t at = 0; at < parts.size(); ++at) {
    const std::optional<int64_t> number = parse_integer(parts[at]);
    if (!number || has_leading_zero(parts[at])) return std::nullopt;
    version.numbers.at(at) = *number;
  }
  return version;
}

std::string Semver::normalized(std::string_view text) {
  if (text.starts_with('v')) text.remove_prefix(1);
  const size_t suffix = std::min(text.find_first_of("+-"), text.size());
  std::vector<std::string> parts;
  for (std::string_view part : split(text.substr(0, suffix), ".")) {
    while (has_leading_zero(part)) part.remove_prefix(1);
    parts.emplace_back(part);
  }
  // A short version with a suffix stays invalid.
  if (suffix == text.size() && parts.size() < 3) parts.resize(3, "0");
  return join(parts, ".").append(text.substr(suffix));
}

std::strong_ordering Semver::compare(const Semver& other) const {
  if (numbers != other.numbers) return numbers <=> other.numbers;
  if (prerelease.empty() || other.prerelease.empty())
    return prerelease.empty() <=> other.prerelease.empty();
  const std::vector<std::string_view> ours = split(prerelease, ".");
  const std::vector<std::string_view> theirs = split(other.prerelease, ".");
  return std::lexicographical_compare_three_way(ours.begin(), ours.end(), theirs.begin(),
                                                theirs.end(),
                                                [](std::string_view left, std::string_view right) {
                                                  return rank_of(left) <=> rank_of(right);
                                                });
}

}  // namespace schedlint::cel
