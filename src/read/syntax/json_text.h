#pragma once

#include <string>

#include "read/syntax/value.h"

namespace schedlint::read {

/// On one line, with keys in the order in which they were written.
std::string json_of(const Value& value);

}  // namespace schedlint::read
