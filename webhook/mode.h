#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace schedlint::webhook {

enum class Mode : uint8_t { Audit, Warn, Enforce };

inline constexpr std::array<std::string_view, 3> kModeNames{"audit", "warn", "enforce"};

inline std::string_view name_of(Mode mode) { return kModeNames.at(static_cast<size_t>(mode)); }

inline std::optional<Mode> mode_named(std::string_view name) {
  const auto* found = std::ranges::find(kModeNames, name);
  if (found == kModeNames.end()) return std::nullopt;
  return static_cast<Mode>(found - kModeNames.begin());
}

}  // namespace schedlint::webhook
