#include "net/http.h"

#include <array>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "net/sync_stream.h"

namespace schedlint::net {
namespace {

namespace http = boost::beast::http;
using boost::system::error_code;

constexpr size_t kChunkBytes = size_t{1} << 16U;
constexpr size_t kMostResponseBytes = size_t{1} << 30U;

void throw_if(const error_code& error) {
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
  buffer.reserve(sink ? kChunkBytes / 4 : kChunkBytes);  // A stream keeps its buffer for long.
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
  response.body = std::move(body);
  return response;
}

struct Conversation::State {
  SyncStream stream;
  size_t most_body_bytes;
  boost::beast::flat_buffer buffer;
  bool client_stays = false;
};

Conversation::Conversation(Stream& stream, size_t most_body_bytes)
    : state_(std::make_unique<State>(State{SyncStream(stream), most_body_bytes})) {}

Conversation::~Conversation() = default;

bool Conversation::has_request() {
  boost::beast::flat_buffer& buffer = state_->buffer;
  error_code closed;
  if (buffer.size() == 0)
    buffer.commit(state_->stream.read_some(buffer.prepare(kChunkBytes / 4), closed));
  return buffer.size() > 0;
}

std::optional<Request> Conversation::read() {
  http::request_parser<http::string_body> parser;
  parser.body_limit(state_->most_body_bytes);
  error_code error;
  http::read_header(state_->stream, state_->buffer, parser, error);
  if (!error && parser.get()[http::field::expect] == "100-continue") {
    http::write(state_->stream, http::response<http::string_body>(http::status::continue_, 11),
                error);
  }
  if (!error) http::read(state_->stream, state_->buffer, parser, error);
  if (error) {
    answer({error == http::error::body_limit ? 413U : 400U, error.message() + "\n"}, false);
    return std::nullopt;
  }
  http::request<http::string_body> message = parser.release();
  state_->client_stays = message.keep_alive();
  Request request{std::string(message.method_string()), std::string(message.target()),
                  std::move(message.body())};
  for (const auto& field : message)
    request.headers.emplace_back(field.name_string(), field.value());
  return request;
}

bool Conversation::answer(Response response, bool keep_open) {
  http::response<http::string_body> message;
  message.result(response.status);
  message.set(http::field::content_type, response.content_type);
  if (!response.retry_after.empty()) message.set(http::field::retry_after, response.retry_after);
  if (!response.location.empty()) message.set(http::field::location, response.location);
  message.keep_alive(keep_open && state_->client_stays);
  message.body() = std::move(response.body);
  message.prepare_payload();
  error_code error;
  http::write(state_->stream, message, error);
  return !error && message.keep_alive();
}

}  // namespace schedlint::net
