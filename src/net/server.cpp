#include "net/server.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <future>
#include <list>
#include <optional>

#include "net/sync_stream.h"

namespace schedlint::net {
namespace {

namespace http = boost::beast::http;
using boost::system::error_code;

/// The server's side of one HTTP/1.1 connection.
class Conversation {
 public:
  Conversation(Stream& stream, size_t most_body_bytes)
      : stream_(stream), most_body_bytes_(most_body_bytes) {}

  /// Waits for the first byte of a request. False if the client has left.
  bool has_request() {
    constexpr size_t kFirstReadBytes = size_t{1} << 14U;
    error_code closed;
    if (buffer_.size() == 0)
      buffer_.commit(stream_.read_some(buffer_.prepare(kFirstReadBytes), closed));
    return buffer_.size() > 0;
  }

  /// Nothing if the request is malformed or too large; it has then been answered.
  std::optional<Request> read() {
    http::request_parser<http::string_body> parser;
    parser.body_limit(most_body_bytes_);
    error_code error;
    http::read_header(stream_, buffer_, parser, error);
    if (!error && parser.get()[http::field::expect] == "100-continue") {
      http::write(stream_, http::response<http::string_body>(http::status::continue_, 11), error);
    }
    if (!error) http::read(stream_, buffer_, parser, error);
    if (error) {
      answer({error == http::error::body_limit ? 413U : 400U, error.message() + "\n"}, false);
      return std::nullopt;
    }
    http::request<http::string_body> message = parser.release();
    client_stays_ = message.keep_alive();
    Request request{std::string(message.method_string()), std::string(message.target()),
                    std::move(message.body())};
    for (const auto& field : message)
      request.headers.emplace_back(field.name_string(), field.value());
    return request;
  }

  /// False if the connection is to be closed.
  bool answer(Response response, bool keep_open) {
    http::response<http::string_body> message;
    message.result(response.status);
    message.set(http::field::content_type, response.content_type);
    if (!response.retry_after.empty()) message.set(http::field::retry_after, response.retry_after);
    if (!response.location.empty()) message.set(http::field::location, response.location);
    message.keep_alive(keep_open && client_stays_);
    message.body() = std::move(response.body);
    message.prepare_payload();
    error_code error;
    http::write(stream_, message, error);
    return !error && message.keep_alive();
  }

 private:
  SyncStream stream_;
  size_t most_body_bytes_;
  boost::beast::flat_buffer buffer_;
  bool client_stays_ = false;
};

void converse(StreamPtr stream, const Service& service, const ServerLimits& limits,
              const std::stop_token& stop) {
  if (service.tls) {
    TlsContextPtr context = service.tls();
    if (!context) return;
    stream->allow(limits.handshake);
    stream = accept_tls(std::move(stream), std::move(context));
  }
  Conversation conversation(*stream, limits.body_bytes);
  // A client that connects and says nothing is not given the idle time.
  for (Clock::duration patience = limits.read;; patience = limits.idle) {
    stream->allow(patience, stop);
    if (!conversation.has_request()) return;
    stream->allow(limits.read);
    const std::optional<Request> request = conversation.read();
    if (!request) return;
    Response response = service.handle(*request);
    stream->allow(limits.write);
    if (!conversation.answer(std::move(response), !service.draining() && !stop.stop_requested()))
      return;
  }
}

}  // namespace

void serve(Listener& listener, const Service& service, const ServerLimits& limits,
           const std::stop_token& stop) {
  // A connection's failure ends that connection, and is dropped with its future.
  std::list<std::future<void>> open;
  while (StreamPtr connection = listener.accept(stop)) {
    open.remove_if([](const std::future<void>& one) {
      return one.wait_for(Clock::duration::zero()) == std::future_status::ready;
    });
    try {
      if (open.size() >= limits.connections) throw Error("too many connections");
      open.push_back(std::async(std::launch::async, converse, std::move(connection),
                                std::cref(service), std::cref(limits), stop));
    } catch (const std::runtime_error&) {  // Also when no thread can be started.
      service.on_overload();
    }
  }
}

}  // namespace schedlint::net
