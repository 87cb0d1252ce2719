#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace schedlint {

/// A count that no cluster reaches, and that can still be added to itself.
inline constexpr int64_t kUnlimited = std::numeric_limits<int64_t>::max() / 4;

/// A resource amount, rounded up to thousandths as the API server stores it.
class Quantity {
 public:
  Quantity() = default;
  static std::optional<Quantity> parse(std::string_view text);
  static Quantity from_units(int64_t units) { return Quantity(Wide{units} * 1000); }
  static Quantity from_millis(int64_t millis) { return Quantity(millis); }

  /// Both round up, and stop at `kUnlimited`.
  int64_t millis() const;
  int64_t units() const;
  bool is_whole() const { return millis_ % 1000 == 0; }
  bool is_positive() const { return millis_ > 0; }
  bool is_negative() const { return millis_ < 0; }

  /// How many whole `part`s it holds. `part` must be positive.
  int64_t holds(Quantity part) const;

  /// The shortest exact spelling, such as `1500m` or `2Gi`.
  std::string str() const;

  Quantity& operator+=(Quantity other) {
    millis_ += other.millis_;
    return *this;
  }
  Quantity operator+(Quantity other) const { return Quantity(millis_ + other.millis_); }
  Quantity operator-(Quantity other) const { return Quantity(millis_ - other.millis_); }
  Quantity operator*(int64_t times) const { return Quantity(millis_ * times); }
  auto operator<=>(const Quantity&) const = default;

 private:
  using Wide = __int128_t;
  explicit Quantity(Wide millis) : millis_(millis) {}

  Wide millis_ = 0;
};

}  // namespace schedlint
