#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v4.hpp>
#include <cstdlib>

#include "model/text.h"
#include "net/http.h"
#include "net/tls.h"
#include "net/url.h"

namespace schedlint::net {
namespace {

namespace ip = boost::asio::ip;

std::string environment(const char* upper, const char* lower) {
  for (const char* name : {upper, lower}) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != '\0') return value;
  }
  return {};
}

bool is_exempt(const Url& target, std::string_view entry) {
  if (entry == "*" || entry == target.host || entry == target.authority()) return true;
  boost::system::error_code no_network;
  boost::system::error_code no_address;
  const ip::network_v4 network = ip::make_network_v4(std::string(entry), no_network);
  const ip::address_v4 address = ip::make_address_v4(target.host, no_address);
  if (!no_network && !no_address)
    return ip::network_v4(address, network.prefix_length()).network() == network.network();
  if (entry.starts_with("*.")) entry.remove_prefix(1);
  return !entry.empty() && target.host.ends_with(entry.starts_with('.') ? std::string(entry)
                                                                        : "." + std::string(entry));
}

void open_tunnel(Stream& stream, const Url& proxy, const Url& target) {
  Request request{
      .method = "CONNECT", .target = target.authority(), .headers = {{"Host", target.authority()}}};
  if (!proxy.user.empty()) {
    request.headers.emplace_back("Proxy-Authorization",
                                 "Basic " + to_base64(proxy.user + ":" + proxy.password));
  }
  const unsigned status = exchange(stream, request).status;
  if (status != 200) throw Error(fmt::format("the proxy answered HTTP {}", status));
}

std::string read_exactly(Stream& stream, size_t size) {
  std::string bytes(size, '\0');
  for (size_t got = 0; got < size;) {
    const size_t more = stream.read_some(std::span(bytes).subspan(got));
    if (more == 0) throw Error("the proxy closed the connection");
    got += more;
  }
  return bytes;
}

/// RFC 1928 and RFC 1929.
void open_socks(Stream& stream, const Url& proxy, const Url& target) {
  const auto counted = [](const std::string& text) {
    return static_cast<char>(text.size()) + text;
  };
  const auto expect = [&](size_t size, char second) {
    std::string reply = read_exactly(stream, size);
    if (reply[1] != second) throw Error("the SOCKS proxy refused the connection");
    return reply;
  };
  const char method = proxy.user.empty() ? 0 : 2;
  stream.write(std::string{5, 1, method});
  expect(2, method);
  if (method != 0) {
    stream.write("\x01" + counted(proxy.user) + counted(proxy.password));
    expect(2, 0);
  }
  const int64_t port = parse_integer(target.port).value_or(0);
  stream.write(std::string{5, 1, 0, 3} + counted(target.host) + static_cast<char>(port >> 8) +
               static_cast<char>(port));
  const char address_type = expect(4, 0)[3];
  size_t address_size = address_type == 1 ? 4 : 16;
  if (address_type == 3) address_size = static_cast<unsigned char>(read_exactly(stream, 1)[0]);
  read_exactly(stream, address_size + 2);
}

}  // namespace

std::string proxy_from_environment(const Url& target) {
  boost::system::error_code is_a_name;
  const ip::address address = ip::make_address(target.host, is_a_name);
  if (target.host == "localhost" || (!is_a_name && address.is_loopback())) return {};
  std::string exempt = environment("NO_PROXY", "no_proxy");
  std::erase(exempt, ' ');
  for (const std::string_view entry : split(exempt, ",")) {
    if (is_exempt(target, entry)) return {};
  }
  return target.scheme == "https" ? environment("HTTPS_PROXY", "https_proxy")
                                  : environment("HTTP_PROXY", "http_proxy");
}

StreamPtr dial(const Url& target, const std::string& proxy, Clock::duration time,
               const std::stop_token& stop) {
  if (proxy.empty()) return connect(target.host, target.port, time, stop);
  const Url via = Url::parse(proxy, "http");
  const bool socks = via.scheme == "socks5" || via.scheme == "socks5h";
  if (!socks && via.scheme != "http" && via.scheme != "https")
    throw Error("a proxy must be http, https or socks5");
  StreamPtr stream = connect(via.host, via.port, time, stop);
  if (via.scheme == "https")
    stream = connect_tls(std::move(stream), client_context({}, true, {}), via.host);
  (socks ? open_socks : open_tunnel)(*stream, via, target);
  return stream;
}

}  // namespace schedlint::net
