#include "net/http.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "net/gzip.h"
#include "net/sync_stream.h"

namespace schedlint::net {
namespace {

namespace http = boost::beast::http;
using boost::system::error_code;

constexpr size_t kChunkBytes = size_t{1} << 16U;
constexpr size_t kMostResponseBytes = size_t{1} << 30U;

void throw_if(const error_code& error) {
  if (error == http::error::end_of_stream || error == http::error::partial_message)
    throw Dropped(error.message());
  if (error) throw Error(error.message());
}

void send(SyncStream& stream, const Request& request) {
  http::request<http::string_body> message;
  message.method_string(request.method);
  message.target(request.target);
  for (const auto& [name, value] : request.headers) {
    if ((name + value).find_first_of("\r\n") != std::string::npos)
      throw Error("a line break cannot be sent in a header");
    message.insert(name, value);
  }
  message.body() = request.body;
  message.prepare_payload();
  error_code error;
  http::write(stream, message, error);
  throw_if(error);
}

}  // namespace

Response exchange(Stream& stream, const Request& request, const BodySink& sink) {
  SyncStream sync(stream);
  send(sync, request);
  boost::beast::flat_buffer buffer;
  buffer.reserve(sink ? kChunkBytes / 16 : kChunkBytes);  // A stream keeps its buffer for long.
  http::response_parser<http::string_body> parser;
  parser.body_limit(sink ? std::numeric_limits<uint64_t>::max() : kMostResponseBytes);
  parser.skip(request.method == "CONNECT");
  error_code error;
  http::read_header(sync, buffer, parser, error);
  throw_if(error);
  Response response{.status = parser.get().result_int(),
                    .retry_after = std::string(parser.get()[http::field::retry_after]),
                    .location = std::string(parser.get()[http::field::location])};
  std::string& body = parser.get().body();
  while (!parser.is_done()) {
    http::read_some(sync, buffer, parser, error);
    throw_if(error);
    if (!sink || response.status != 200) continue;
    sink(body);
    body.clear();
  }
  response.keeps_alive = parser.keep_alive() && buffer.size() == 0;
  const bool is_packed = parser.get()[http::field::content_encoding] == "gzip" && !body.empty();
  response.body = is_packed ? gunzip(body, kMostResponseBytes) : std::move(body);
  return response;
}

}  // namespace schedlint::net
