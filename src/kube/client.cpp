#include "kube/client.h"

#include <algorithm>
#include <array>

#include "model/collections.h"
#include "model/text.h"
#include "read/syntax/parsers.h"

namespace schedlint::kube {
namespace {

using namespace std::chrono_literals;

constexpr int kRetries = 5;
constexpr size_t kMostIdle = 16;
/// A load balancer may forget a quiet connection without closing it.
constexpr auto kLongestIdle = 5s;

std::string message_in(const net::Response& response) try {
  return std::string(read::parse_json(response.body)->root.text_at("message"));
} catch (const read::SyntaxError&) {
  return response.body.substr(0, 200);
}

net::Url parse_server(const std::string& text) {
  try {
    net::Url url = net::Url::parse(text, "https");
    if (url.scheme == "https" || url.scheme == "http") return url;
  } catch (const net::Error&) {  // NOLINT(bugprone-empty-catch): one message serves both faults.
  }
  throw net::Error(fmt::format("the server {} is not an http or https URL", quote(text)));
}

}  // namespace

Client::Client(Connection connection)
    : connection_(std::move(connection)),
      server_(parse_server(connection_.server)),
      tls_(net::client_context(connection_.authorities, connection_.verify, connection_.identity)) {

}

net::TlsContextPtr Client::authenticate(net::Request& request, const std::stop_token& stop) {
  const std::scoped_lock lock(mutex_);
  if (connection_.exec &&
      (!credential_ || credential_->expires <= std::chrono::system_clock::now())) {
    credential_ = run_exec_plugin(*connection_.exec, connection_, stop);
    connection_.token = credential_->token;
    tls_ = net::client_context(connection_.authorities, connection_.verify, credential_->identity);
  }
  if (!connection_.token_file.empty()) {
    try {
      // The kubelet replaces it while we run.
      connection_.token = file_content(connection_.token_file);
      std::erase_if(connection_.token, [](char c) { return c <= ' '; });
    } catch (const net::Error&) {
      if (connection_.token.empty()) throw;
    }
  }
  if (!connection_.token.empty()) {
    request.headers.emplace_back("Authorization", "Bearer " + connection_.token);
  } else if (!connection_.basic_auth.empty()) {
    request.headers.emplace_back("Authorization",
                                 "Basic " + net::to_base64(connection_.basic_auth));
  }
  return tls_;
}

net::Response Client::attempt(net::Request request, const std::stop_token& stop,
                              const net::BodySink& sink, net::Clock::duration time) {
  constexpr int kMostRedirects = 10;
  net::Url server = server_;
  request.target = server_.path + request.target;
  for (int redirects = 0; redirects <= kMostRedirects; ++redirects) {
    net::Response response = send(server, request, stop, sink, time);
    if (!contains(std::array{301U, 302U, 303U, 307U, 308U}, response.status) ||
        response.location.empty())
      return response;
    std::tie(server, request.target) = net::redirected(server, request.target, response.location);
    // As in Go, only these two repeat a write.
    if (response.status != 307 && response.status != 308)
      request = {.target = request.target, .headers = request.headers};
  }
  throw net::Error(fmt::format("the API server redirected more than {} times", kMostRedirects));
}

net::Response Client::send(const net::Url& server, net::Request request,
                           const std::stop_token& stop, const net::BodySink& sink,
                           net::Clock::duration time) {
  if (std::ranges::none_of(request.headers, [](const auto& one) { return one.first == "Accept"; }))
    request.headers.emplace_back("Accept", "application/json");
  request.headers.insert(request.headers.end(),
                         {{"Host", server.authority()}, {"User-Agent", "schedlint"}});
  if (connection_.compresses && !sink) request.headers.emplace_back("Accept-Encoding", "gzip");
  append(request.headers, connection_.impersonation);
  // Credentials never travel in the clear.
  net::TlsContextPtr tls = server.scheme == "https" ? authenticate(request, stop) : nullptr;
  // Only a plain GET can be repeated, should the server have closed an idle connection.
  const bool shares_connection =
      tls && request.method == "GET" && !sink && server.authority() == server_.authority();
  net::StreamPtr stream = shares_connection ? take_idle(tls) : nullptr;
  if (!stream) {
    stream = net::dial(server, either(connection_.proxy, net::proxy_from_environment(server)), 10s,
                       stop);
    if (tls)
      stream =
          net::connect_tls(std::move(stream), tls, either(connection_.server_name, server.host));
  }
  stream->allow(time, stop);
  net::Response response = net::exchange(*stream, request, sink);
  if (const std::scoped_lock lock(mutex_);
      shares_connection && response.keeps_alive && idle_.size() < kMostIdle)
    idle_.push_back({std::move(stream), std::move(tls), net::Clock::now()});
  return response;
}

net::StreamPtr Client::take_idle(const net::TlsContextPtr& tls) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(idle_, [&](const Idle& one) {
    return one.tls != tls || net::Clock::now() - one.since > kLongestIdle;
  });
  if (idle_.empty()) return nullptr;
  net::StreamPtr stream = std::move(idle_.back().stream);
  idle_.pop_back();
  return stream;
}

std::string Client::call(const net::Request& request, const std::stop_token& stop,
                         const net::BodySink& sink, net::Clock::duration time) {
  for (int retries = 0;; ++retries) {
    net::Clock::duration pause = 200ms * (1 << retries);
    net::Response response;
    try {
      response = attempt(request, stop, sink, time);
    } catch (const net::Dropped&) {
      if (const std::scoped_lock lock(mutex_); !idle_.empty())
        idle_.clear();  // They may be cut too.
      // A write may have been carried out, and a sink has had a part of the answer.
      if (request.method != "GET" || sink || retries == kRetries || !net::sleep_for(pause, stop))
        throw;
      continue;
    }
    if (response.status / 100 == 2) return std::move(response.body);
    if (response.status == 401 && connection_.exec && retries == 0) {
      const std::scoped_lock lock(mutex_);
      credential_.reset();
      continue;
    }
    if (const auto seconds = parse_integer(response.retry_after))
      pause = std::chrono::seconds(std::clamp<int64_t>(*seconds, 0, 30));
    const bool passes = response.status == 429 || response.status >= 500;
    if (!passes || retries == kRetries || !net::sleep_for(pause, stop)) {
      const bool may_have_expired = response.status == 401 && connection_.is_oidc_token;
      throw StatusError(
          response.status,
          fmt::format("the API server answered {}: {}{}", response.status,
                      printable(message_in(response)),
                      may_have_expired ? "; run `kubectl version` to refresh the `id-token`" : ""));
    }
  }
}

}  // namespace schedlint::kube
