#include "project/render/bytes.h"

#include <openssl/evp.h>
#include <yaml-cpp/binary.h>

#include <array>

#include "model/text.h"
#include "read/syntax/ascii.h"

namespace schedlint::project {

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, 32> digest{};
  EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_sha256(), nullptr);
  std::string text;
  for (const unsigned char byte : digest) text += fmt::format("{:02x}", byte);
  return text;
}

std::string to_base64(std::string_view bytes) {
  return YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

std::string from_base64(std::string_view text) {
  // The library's table is indexed by a signed char.
  const auto bytes = YAML::DecodeBase64(std::string(read::is_ascii(text) ? text : ""));
  return {bytes.begin(), bytes.end()};
}

}  // namespace schedlint::project
