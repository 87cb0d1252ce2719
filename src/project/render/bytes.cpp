#include "project/render/bytes.h"

#include <openssl/evp.h>
#include <yaml-cpp/binary.h>

#include <openssl/rand.h>
#include <array>
#include <memory>
#include <stdexcept>

#include "model/text.h"
#include "read/syntax/ascii.h"

namespace schedlint::project {

namespace {

constexpr int kNonceBytes = 12;
constexpr int kTagBytes = 16;

std::array<unsigned char, 32> digest_of(std::string_view bytes) {
  std::array<unsigned char, 32> digest{};
  EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_sha256(), nullptr);
  return digest;
}

/// In place. The bytes are the nonce, the text and the tag.
bool run_cipher(std::string& bytes, std::string_view secret, bool encrypts) {
  auto* nonce = reinterpret_cast<unsigned char*>(bytes.data());
  unsigned char* text = nonce + kNonceBytes;
  int size = static_cast<int>(bytes.size()) - kNonceBytes - kTagBytes;
  unsigned char* tag = text + size;
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> cipher(EVP_CIPHER_CTX_new(),
                                                                               EVP_CIPHER_CTX_free);
  return (!encrypts || RAND_bytes(nonce, kNonceBytes) == 1) &&
         EVP_CipherInit_ex(cipher.get(), EVP_aes_256_gcm(), nullptr, digest_of(secret).data(),
                           nonce, encrypts ? 1 : 0) == 1 &&
         EVP_CipherUpdate(cipher.get(), text, &size, text, size) == 1 &&
         (encrypts ||
          EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_GCM_SET_TAG, kTagBytes, tag) == 1) &&
         EVP_CipherFinal_ex(cipher.get(), tag, &size) == 1 &&
         (!encrypts ||
          EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_GCM_GET_TAG, kTagBytes, tag) == 1);
}

}  // namespace

std::string sha256(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : digest_of(bytes)) text += fmt::format("{:02x}", byte);
  return text;
}

std::string sealed(std::string_view bytes, std::string_view secret) {
  std::string box = std::string(kNonceBytes, 0).append(bytes).append(kTagBytes, 0);
  if (!run_cipher(box, secret, true)) throw std::runtime_error("cannot encrypt");
  return box;
}

std::optional<std::string> unsealed(std::string_view bytes, std::string_view secret) {
  std::string box(bytes);
  if (box.size() < kNonceBytes + kTagBytes || !run_cipher(box, secret, false)) return std::nullopt;
  return box.substr(kNonceBytes, box.size() - kNonceBytes - kTagBytes);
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
