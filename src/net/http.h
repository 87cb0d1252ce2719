#pragma once

#include <functional>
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
  bool keeps_alive = false;  ///< The connection can take another request.
};

using BodySink = std::function<void(std::string_view)>;

/// Sends a request and reads its response. With a sink, a 200's body goes there as it arrives.
/// Without one, a gzip body is unpacked.
Response exchange(Stream& stream, const Request& request, const BodySink& sink = {});

}  // namespace schedlint::net
