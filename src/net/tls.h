#pragma once

#include <memory>
#include <string>

#include "net/stream.h"

namespace schedlint::net {

struct TlsContext;
using TlsContextPtr = std::shared_ptr<TlsContext>;

/// PEM texts. Each function throws Error on one that it cannot use.
struct Identity {
  std::string certificate;
  std::string key;

  bool operator==(const Identity&) const = default;
};

TlsContextPtr server_context(const Identity& identity);
/// An empty `authorities` trusts the system's, and an empty `identity` offers no certificate.
TlsContextPtr client_context(const std::string& authorities, bool verify, const Identity& identity);

StreamPtr accept_tls(StreamPtr lower, TlsContextPtr context);
StreamPtr connect_tls(StreamPtr lower, TlsContextPtr context, const std::string& server_name);

}  // namespace schedlint::net
