#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "net/tls.h"

namespace schedlint::net {

using WallClock = std::chrono::system_clock;

/// A server certificate under an authority of its own, whose key is thrown away.
struct Issued {
  std::string authority;
  Identity server;
};

Issued issue_certificate(const std::string& dns_name, WallClock::duration lifetime);

/// Nothing if the text holds no certificate, or its first is not for that name.
std::optional<WallClock::time_point> expiry_for(const std::string& certificate,
                                                const std::string& dns_name = {});

}  // namespace schedlint::net
