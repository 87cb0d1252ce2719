#include "net/url.h"

#include <openssl/evp.h>

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <boost/url/url.hpp>

#include "model/text.h"

namespace schedlint::net {

Url Url::parse(std::string_view text, std::string_view default_scheme) {
  const std::string whole = text.find("://") == std::string_view::npos
                                ? fmt::format("{}://{}", default_scheme, text)
                                : std::string(text);
  const auto parsed = boost::urls::parse_uri(whole);
  // The text is left out of the message: a proxy's may hold a password.
  if (!parsed || parsed->encoded_host().empty()) throw Error("not a URL");
  Url url{std::string(parsed->scheme()),       parsed->host_address(), std::string(parsed->port()),
          std::string(parsed->encoded_path()), parsed->user(),         parsed->password()};
  if (url.path.ends_with('/')) url.path.pop_back();
  if (url.port.empty()) url.port = url.scheme == "http" ? "80" : "443";
  if (!parsed->has_port() && url.scheme.starts_with("socks5")) url.port = "1080";
  return url;
}

std::string Url::authority() const {
  return fmt::format("{}:{}", host.find(':') == std::string::npos ? host : "[" + host + "]", port);
}

std::pair<Url, std::string> redirected(const Url& server, std::string_view target,
                                       std::string_view location) {
  const std::string asked = fmt::format("{}://{}{}", server.scheme, server.authority(), target);
  const auto base = boost::urls::parse_uri(asked);
  const auto reference = boost::urls::parse_uri_reference(location);
  boost::urls::url next;
  if (!base || !reference || !boost::urls::resolve(*base, *reference, next) ||
      (next.scheme() != "https" && next.scheme() != "http"))
    throw Error("the server redirects to " + quote(location) + ", which is no http or https URL");
  return {Url::parse(std::string(next.encoded_origin()), "https"),
          either(std::string(next.encoded_path()), "/") +
              (next.has_query() ? "?" + std::string(next.encoded_query()) : "")};
}

std::string encode_query_value(std::string_view text) {
  return boost::urls::encode(text, boost::urls::unreserved_chars);
}

std::string to_base64(std::string_view bytes) {
  std::string text(bytes.size() / 3 * 4 + 5, '\0');
  text.resize(static_cast<size_t>(EVP_EncodeBlock(
      reinterpret_cast<unsigned char*>(text.data()),
      reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<int>(bytes.size()))));
  return text;
}

std::string from_base64(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char c) { return c == '\n' || c == '\r' || c == ' '; });
  std::string bytes(digits.size(), '\0');
  const int size = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                   reinterpret_cast<const unsigned char*>(digits.data()),
                                   static_cast<int>(digits.size()));
  const auto padding = std::ranges::count(digits, '=');
  if (size < padding) throw Error("not base64");
  bytes.resize(static_cast<size_t>(size - padding));
  return bytes;
}

}  // namespace schedlint::net
