#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace schedlint::cel {

/// A version as semver.org defines it. It points into the text that it was read from.
struct Semver {
  std::array<int64_t, 3> numbers{};
  std::string_view prerelease;

  static std::optional<Semver> parse(std::string_view text);
  /// Drops a leading `v` and leading zeros, and fills in a missing minor and patch.
  static std::string normalized(std::string_view text);

  std::strong_ordering compare(const Semver& other) const;
};

}  // namespace schedlint::cel
