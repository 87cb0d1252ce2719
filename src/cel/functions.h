#pragma once

#include "cel/expr.h"

namespace schedlint::cel {

struct Call {
  const Expr& expr;
  std::span<const Value> arguments;
  Arena& arena;

  const Value& operator[](size_t at) const { return arguments[at]; }
};

/// One form of a function, a method or an operator.
struct Overload {
  std::string_view name;
  bool is_method;
  std::vector<Type> parameters;
  Type result;
  Value (*run)(const Call&);
};

/// A name that is here has every form that Kubernetes 1.34 has for the types of `Type`. So a call
/// that fits none of them is refused there too.
const std::vector<Overload>& all_overloads();

/// `==`, which is an error if a quantity or a version is on the left of something else.
Value equal(const Value& left, const Value& right);

/// Throws `CompileError`.
std::shared_ptr<const re2::RE2> compile_pattern(std::string_view pattern);

}  // namespace schedlint::cel
