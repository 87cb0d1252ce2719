#include "model/date.h"

#include <array>
#include <ctime>

#include "model/text.h"

namespace schedlint {

std::optional<std::chrono::sys_days> parse_date(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, "-");
  if (text.size() != 10 || parts.size() != 3 || parts[0].size() != 4 || parts[1].size() != 2)
    return std::nullopt;
  const auto number = [&](size_t at) {
    return static_cast<int>(parse_integer(parts[at]).value_or(0));
  };
  const std::chrono::year_month_day date = std::chrono::year(number(0)) / number(1) / number(2);
  return number(0) > 0 && date.ok() ? std::optional(std::chrono::sys_days(date)) : std::nullopt;
}

std::string to_text(std::chrono::sys_days day) {
  const std::chrono::year_month_day date(day);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

std::string time_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&now, &parts))};
}

std::string today() { return time_now().substr(0, 10); }

}  // namespace schedlint
