#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "net/stream.h"

namespace schedlint::net {

struct Url {
  std::string scheme;
  std::string host;  ///< An IPv6 address has no brackets.
  std::string port;
  std::string path;  ///< Without a final slash.
  std::string user;
  std::string password;

  /// Throws Error.
  static Url parse(std::string_view text, std::string_view default_scheme);
  std::string authority() const;
};

/// The server and the target that a `Location` header leads to. Throws Error.
std::pair<Url, std::string> redirected(const Url& server, std::string_view target,
                                       std::string_view location);

std::string encode_query_value(std::string_view text);
std::string to_base64(std::string_view bytes);
/// Throws Error.
std::string from_base64(std::string_view text);

/// The proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` choose, as Go reads them; or empty.
std::string proxy_from_environment(const Url& target);

/// A connection to `target`, through `proxy` (http, https or socks5) unless that is empty.
StreamPtr dial(const Url& target, const std::string& proxy, Clock::duration time,
               const std::stop_token& stop);

}  // namespace schedlint::net
