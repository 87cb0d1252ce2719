#pragma once

#include "read/operators/datum.h"

/// What a description can compute.
namespace schedlint::read {

/// `sum`, `product`, `min` and `max`.
bool is_arithmetic(std::string_view key);
/// Absent operands are left out.
Datum calculate(std::string_view operation, const std::vector<Datum>& operands);

std::vector<std::string> function_names();
Datum call_function(std::string_view name, const Datum& arguments);

}  // namespace schedlint::read
