#include "model/quantity.h"

#include <algorithm>
#include <array>

#include "model/text.h"

namespace schedlint {
namespace {

using Wide = __int128_t;

constexpr Wide kLargestMillis = Wide{std::numeric_limits<int64_t>::max()} * 1000;

struct Scale {
  int64_t tens = 0;
  int twos = 0;
};

std::optional<Scale> parse_suffix(std::string_view suffix) {
  if (suffix.empty()) return Scale{};
  if (suffix.size() == 1) {
    const size_t at = std::string_view("num kMGTPE").find(suffix[0]);
    if (at == std::string_view::npos || suffix == " ") return std::nullopt;
    return Scale{.tens = 3 * (static_cast<int64_t>(at) - 3)};
  }
  if (suffix.size() == 2 && suffix[1] == 'i') {
    const size_t at = std::string_view("KMGTPE").find(suffix[0]);
    if (at == std::string_view::npos) return std::nullopt;
    return Scale{.twos = 10 * (static_cast<int>(at) + 1)};
  }
  const std::optional<int64_t> exponent = parse_integer(suffix.substr(1));
  if ((suffix[0] != 'e' && suffix[0] != 'E') || !exponent) return std::nullopt;
  return Scale{.tens = std::clamp<int64_t>(*exponent, -1000, 1000)};
}

/// `digits` times ten to the `tens`, rounded up.
struct Decimal {
  Wide digits = 0;
  int64_t tens = 0;
};

Decimal take_decimal(std::string_view& text) {
  constexpr Wide kFull = Wide{1'000'000'000'000'000'000} * 10;
  Decimal number;
  bool in_fraction = false;
  bool dropped_digits = false;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text[0] == '.' && !in_fraction) {
      in_fraction = true;
    } else if (text[0] < '0' || text[0] > '9') {
      break;
    } else if (number.digits < kFull) {
      number.digits = number.digits * 10 + (text[0] - '0');
      number.tens -= in_fraction ? 1 : 0;
    } else {
      dropped_digits |= text[0] != '0';
      number.tens += in_fraction ? 0 : 1;
    }
  }
  number.digits += dropped_digits ? 1 : 0;
  return number;
}

int64_t narrow(Wide value) {
  return static_cast<int64_t>(std::clamp<Wide>(value, -kUnlimited, kUnlimited));
}

}  // namespace

std::optional<Quantity> Quantity::parse(std::string_view text) {
  text = trimmed(text);
  if (text.empty()) return std::nullopt;
  const bool negative = text[0] == '-';
  if (negative || text[0] == '+') text.remove_prefix(1);

  const Decimal number = take_decimal(text);
  const std::optional<Scale> scale = parse_suffix(text);
  if (!scale) return std::nullopt;
  Wide millis = number.digits * (Wide{1} << scale->twos);
  int64_t tens = number.tens + scale->tens + 3;
  for (; tens > 0 && millis != 0 && millis < kLargestMillis; --tens) millis *= 10;
  for (; tens < 0 && millis > 1; ++tens) millis = (millis + 9) / 10;
  millis = std::min(millis, kLargestMillis);
  return Quantity(negative ? -millis : millis);
}

int64_t Quantity::millis() const { return narrow(millis_); }

int64_t Quantity::units() const { return narrow((millis_ + (millis_ > 0 ? 999 : 0)) / 1000); }

int64_t Quantity::holds(Quantity part) const {
  return narrow(std::max<Wide>(millis_, 0) / part.millis_);
}

std::string Quantity::str() const {
  if (!is_whole() && millis() == millis_) return fmt::format("{}m", millis());
  if (!is_whole())
    return fmt::format("{}.{:03}", static_cast<int64_t>(millis_ / 1000),
                       std::abs(static_cast<int>(millis_ % 1000)));
  const auto whole = static_cast<int64_t>(std::min(millis_, kLargestMillis) / 1000);
  if (whole > -10'000 && whole < 10'000) return std::to_string(whole);
  const auto spell = [&](int64_t base, const std::array<std::string_view, 7>& suffixes) {
    int64_t value = whole;
    size_t power = 0;
    for (; value % base == 0; ++power) value /= base;
    return fmt::format("{}{}", value, suffixes.at(power));
  };
  const std::string binary = spell(1024, {"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"});
  const std::string decimal = spell(1000, {"", "k", "M", "G", "T", "P", "E"});
  return binary.size() <= decimal.size() ? binary : decimal;
}

}  // namespace schedlint
