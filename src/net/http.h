#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "net/stream.h"

namespace schedlint::net {

struct Request {
  std::string method = "GET";
  std::string target;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

struct Response {
  unsigned status = 200;
  std::string body;
  std::string content_type = "text/plain";
  std::string retry_after;
  std::string location;
};

using BodySink = std::function<void(std::string_view)>;

/// Sends a request and reads its response. With a sink, a 200's body goes there as it arrives.
Response exchange(Stream& stream, const Request& request, const BodySink& sink = {});

/// The server's side of one HTTP/1.1 connection.
class Conversation {
 public:
  Conversation(Stream& stream, size_t most_body_bytes);
  Conversation(const Conversation&) = delete;
  Conversation& operator=(const Conversation&) = delete;
  ~Conversation();

  /// Waits for the first byte of a request. False if the client has left.
  bool has_request();
  /// Nothing if the request is malformed or too large; it has then been answered.
  std::optional<Request> read();
  /// False if the connection is to be closed.
  bool answer(Response response, bool keep_open);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace schedlint::net
