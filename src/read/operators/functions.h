#pragma once

#include "read/document.h"

/// What a description can compute.
namespace schedlint::read {

/// `sum`, `product`, `min` and `max`.
bool is_arithmetic(std::string_view key);
/// Absent operands are left out.
Document calculate(std::string_view operation, const std::vector<Document>& operands);

std::vector<std::string> function_names();
Document call_function(std::string_view name, const Document& arguments);

}  // namespace schedlint::read
