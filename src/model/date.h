#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace schedlint {

/// From `YYYY-MM-DD`.
std::optional<std::chrono::sys_days> parse_date(std::string_view text);
std::string to_text(std::chrono::sys_days day);

/// In UTC, as `YYYY-MM-DD`. Front ends pass it in, for the engine has no clock.
std::string today();

/// In UTC, as in RFC 3339.
std::string time_now();

}  // namespace schedlint
