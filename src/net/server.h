#pragma once

#include <functional>

#include "net/http.h"
#include "net/tls.h"

namespace schedlint::net {

struct ServerLimits {
  size_t connections = 512;
  size_t body_bytes = size_t{8} << 20U;  ///< A review holds two objects of up to 3 MiB.
  Clock::duration handshake = std::chrono::seconds(5);
  Clock::duration read = std::chrono::seconds(10);
  Clock::duration write = std::chrono::seconds(10);
  /// Longer than Go's 90 s, so that the API server is the one to close an idle connection.
  Clock::duration idle = std::chrono::seconds(120);
};

struct Service {
  /// Asked for each connection. Null while there is no certificate. Unset for plain HTTP.
  std::function<TlsContextPtr()> tls;
  std::function<Response(const Request&)> handle;
  /// Once true, each answer tells its client to connect anew.
  std::function<bool()> draining = [] { return false; };
  std::function<void()> on_overload = [] {};
};

/// Serves a thread for each connection, until a stop is requested. Requests that have
/// begun are then answered before it returns.
void serve(Listener& listener, const Service& service, const ServerLimits& limits,
           const std::stop_token& stop);

}  // namespace schedlint::net
