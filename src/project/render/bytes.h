#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace schedlint::project {

/// In hexadecimal.
std::string sha256(std::string_view bytes);
/// Encrypted and authenticated with AES-GCM, under a key that is derived from `secret`.
std::string sealed(std::string_view bytes, std::string_view secret);
/// Nothing if the bytes are damaged, or were sealed with another secret.
std::optional<std::string> unsealed(std::string_view bytes, std::string_view secret);

std::string to_base64(std::string_view bytes);
/// Empty for text that is not base64.
std::string from_base64(std::string_view text);

}  // namespace schedlint::project
