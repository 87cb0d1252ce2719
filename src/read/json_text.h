#pragma once

#include <string>
#include <string_view>

namespace schedlint::read {

/// In quotes. It is also a YAML scalar.
std::string json_string(std::string_view text);

}  // namespace schedlint::read
