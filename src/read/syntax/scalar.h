#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "read/syntax/value.h"

namespace schedlint::read {

struct Scalar {
  Value::Type type;
  std::string text;
};

/// What kubectl's YAML 1.1 makes of an unquoted scalar; nothing if it stays a string.
/// `.inf` and `.nan` give a Float with no text.
std::optional<Scalar> resolve_plain(std::string_view text);

}  // namespace schedlint::read
