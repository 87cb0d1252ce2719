#pragma once

#include <string>
#include <string_view>

namespace schedlint::project {

/// In hexadecimal.
std::string sha256(std::string_view bytes);
std::string to_base64(std::string_view bytes);
/// Empty for text that is not base64.
std::string from_base64(std::string_view text);

}  // namespace schedlint::project
