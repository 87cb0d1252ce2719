#include "read/syntax/scalar.h"

#include <array>
#include <charconv>
#include <cmath>

#include "model/collections.h"
#include "model/text.h"

namespace schedlint::read {
namespace {

using Words = std::array<std::string_view, 11>;
constexpr Words kTrue{"y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON"};
constexpr Words kFalse{"n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF"};
constexpr auto kNotFinite =
    std::to_array<std::string_view>({".inf", ".Inf", ".INF", ".nan", ".NaN", ".NAN"});

std::optional<uint64_t> parse_magnitude(std::string_view digits) {
  int base = 10;
  if (digits.size() > 1 && digits[0] == '0') {
    const size_t prefix = std::string_view("xXoObB").find(digits[1]);
    const bool prefixed = prefix != std::string_view::npos;
    base = prefixed ? std::array{16, 8, 2}.at(prefix / 2) : 8;
    digits.remove_prefix(prefixed ? 2 : 1);
  }
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
  if (error != std::errc() || end != digits.end()) return std::nullopt;
  return value;
}

/// A whole float is sent as an integer.
Scalar from_double(double number) {
  if (std::abs(number) < 9e18 && number == std::trunc(number)) {
    return {Value::Type::Integer, std::to_string(static_cast<int64_t>(number))};
  }
  return {Value::Type::Float, fmt::format("{}", number)};
}

std::optional<Scalar> resolve_number(std::string text) {
  std::erase(text, '_');
  const bool negative = text[0] == '-';
  const std::string_view digits = std::string_view(text).substr(negative || text[0] == '+' ? 1 : 0);
  if (contains(kNotFinite, digits)) return Scalar{Value::Type::Float, ""};
  if (const std::optional<uint64_t> whole = parse_magnitude(digits)) {
    return Scalar{Value::Type::Integer, (negative ? "-" : "") + std::to_string(*whole)};
  }
  if (digits.find_first_of("0123456789.") != 0) return std::nullopt;
  double number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (error != std::errc() || end != digits.end()) return std::nullopt;
  return from_double(negative ? -number : number);
}

}  // namespace

std::optional<Scalar> resolve_plain(std::string_view text) {
  if (text.empty()) return std::nullopt;
  if (std::string_view("0123456789+-.").find(text[0]) != std::string_view::npos) {
    return resolve_number(std::string(text));
  }
  if (text.size() > 5) return std::nullopt;
  if (contains(kTrue, text)) return Scalar{Value::Type::Bool, "true"};
  if (contains(kFalse, text)) return Scalar{Value::Type::Bool, "false"};
  return std::nullopt;
}

}  // namespace schedlint::read
