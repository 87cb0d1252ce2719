#pragma once

#include <forward_list>
#include <span>
#include <string>
#include <vector>

#include "model/quantity.h"

namespace schedlint::cel {

enum class Type : uint8_t {
  Dynamic,  ///< An attribute, whose type shows only on a device.
  Bool,
  Int,
  Double,
  String,
  Quantity,
  Semver,
  List,
  Optional,
  Device,
  Domains,  ///< `device.attributes` or `device.capacity`.
  Entries,  ///< One domain of either.
  // Only values have these two.
  Error,
  Unknown,
};

/// A value owns nothing: texts and lists lie in the expression, the device or the `Arena`.
struct Value {
  Type type = Type::Unknown;
  bool is_of_capacity = false;  ///< For `Domains` and `Entries`.
  int64_t number = 0;           ///< Also holds a boolean.
  double real = 0;
  std::string_view text;  ///< A string, a version, a domain, or an error's message.
  Quantity amount;
  std::span<const Value> items;  ///< An optional has one or none.

  static Value boolean(bool truth) { return {.type = Type::Bool, .number = truth ? 1 : 0}; }
  static Value integer(int64_t whole) { return {.type = Type::Int, .number = whole}; }
  static Value string(std::string_view chars) { return {.type = Type::String, .text = chars}; }
  static Value error(std::string_view message) { return {.type = Type::Error, .text = message}; }
  static Value no_overload() { return error("no such overload"); }

  bool is_failure() const { return type == Type::Error || type == Type::Unknown; }
  bool is(bool truth) const { return type == Type::Bool && (number != 0) == truth; }
};

/// Holds what one evaluation computes.
class Arena {
 public:
  std::string_view keep(std::string text) { return texts_.emplace_front(std::move(text)); }
  std::span<const Value> keep(std::vector<Value> list) {
    return lists_.emplace_front(std::move(list));
  }

 private:
  std::forward_list<std::string> texts_;
  std::forward_list<std::vector<Value>> lists_;
};

}  // namespace schedlint::cel
