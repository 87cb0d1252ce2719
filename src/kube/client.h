#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "kube/kubeconfig.h"
#include "model/kinds.h"
#include "net/http.h"
#include "net/url.h"

namespace schedlint::kube {

/// The API server answered, with something other than success.
struct StatusError : net::Error {
  StatusError(unsigned code, const std::string& message) : Error(message), status(code) {}

  unsigned status;
};

/// Calls an API server. Safe to share between threads. Failures are net::Errors.
class Client {
 public:
  explicit Client(Connection connection);

  /// The body of a successful answer. It retries 429 and 5xx, a 401 with fresh credentials, and a
  /// GET without a sink whose connection is dropped.
  std::string call(const net::Request& request, const std::stop_token& stop = {},
                   const net::BodySink& sink = {},
                   net::Clock::duration time = std::chrono::seconds(70));
  std::string get(const std::string& target, const std::stop_token& stop = {}) {
    return call({.target = target}, stop);
  }
  /// Replaces an object. Fails with 409 if someone else has written since `json` was read.
  std::string put(const std::string& path, std::string json, const std::stop_token& stop) {
    return call({"PUT",
                 path + "?fieldManager=schedlint",
                 std::move(json),
                 {{"Content-Type", "application/json"}}},
                stop);
  }

  /// The version in which a kind was last listed; at first its newest.
  std::string api_version_of(Kind kind) {
    const std::scoped_lock lock(mutex_);
    return api_versions_.try_emplace(kind, info(kind).api_version).first->second;
  }
  void use_api_version(Kind kind, std::string version) {
    const std::scoped_lock lock(mutex_);
    api_versions_[kind] = std::move(version);
  }

 private:
  /// A connection to the server that has answered, and may be used again.
  struct Idle {
    net::StreamPtr stream;
    net::TlsContextPtr tls;
    net::Clock::time_point since;
  };

  /// Null unless one with these credentials has only just been used.
  net::StreamPtr take_idle(const net::TlsContextPtr& tls);
  /// Follows redirects.
  net::Response attempt(net::Request request, const std::stop_token& stop,
                        const net::BodySink& sink, net::Clock::duration time);
  net::Response send(const net::Url& server, net::Request request, const std::stop_token& stop,
                     const net::BodySink& sink, net::Clock::duration time);
  /// Adds the credentials, and gives the TLS settings that go with them.
  net::TlsContextPtr authenticate(net::Request& request, const std::stop_token& stop);

  Connection connection_;
  net::Url server_;
  std::mutex mutex_;
  net::TlsContextPtr tls_;
  std::map<Kind, std::string> api_versions_;
  std::optional<ExecCredential> credential_;
  std::vector<Idle> idle_;
};

}  // namespace schedlint::kube
