#pragma once

#include <string>

#include "read/document.h"

namespace schedlint::read {

/// On one line, with keys in the order in which they were written. It is YAML too.
std::string json_of(const Value& value);
std::string json_of(const Document& value);

}  // namespace schedlint::read
