#include "net/tls.h"

#include <boost/asio/ip/address.hpp>
#include <boost/asio/ssl/context.hpp>
#include <cstdlib>
#include <exception>
#include <utility>

namespace schedlint::net {

namespace asio = boost::asio;
namespace ssl = asio::ssl;
using boost::system::error_code;

struct TlsContext : ssl::context {
  explicit TlsContext(method side) : context(side) {
    SSL_CTX_set_min_proto_version(native_handle(), TLS1_2_VERSION);
    // Otherwise an encrypted key makes OpenSSL ask on the terminal.
    set_password_callback([](size_t, password_purpose) { return std::string(); });
  }

  void present(const Identity& identity) {
    error_code error;
    if (use_certificate_chain(asio::buffer(identity.certificate), error))
      throw Error("the certificate is not usable: " + error.message());
    if (use_private_key(asio::buffer(identity.key), pem, error))
      throw Error("the key is not usable: " + error.message());
    if (SSL_CTX_check_private_key(native_handle()) != 1)
      throw Error("the key is not the certificate's");
  }
};

namespace {

/// OpenSSL reads and writes the lower stream directly. Asio's TLS stream would keep 70 KiB of
/// buffers for each of the webhook's watches.
class TlsStream final : public Stream {
 public:
  TlsStream(StreamPtr lower, TlsContextPtr context)
      : lower_(std::move(lower)),
        context_(std::move(context)),
        tls_(SSL_new(context_->native_handle()), SSL_free) {
    BIO* wire = tls_ ? BIO_new(wire_method()) : nullptr;
    if (wire == nullptr) throw std::bad_alloc();
    BIO_set_data(wire, this);
    SSL_set_bio(tls_.get(), wire, wire);
    SSL_set_mode(tls_.get(), SSL_MODE_RELEASE_BUFFERS);
  }

  void expect_server(const std::string& name) {
    error_code is_a_name;
    asio::ip::make_address(name, is_a_name);
    if (is_a_name) SSL_set_tlsext_host_name(tls_.get(), name.c_str());
    X509_VERIFY_PARAM* checks = SSL_get0_param(tls_.get());
    const int set = is_a_name ? X509_VERIFY_PARAM_set1_host(checks, name.data(), name.size())
                              : X509_VERIFY_PARAM_set1_ip_asc(checks, name.c_str());
    if (set != 1 || name.empty()) throw Error("the server's name cannot be verified");
  }

  void handshake(int (*side)(SSL*)) {
    ERR_clear_error();
    if (side(tls_.get()) == 1) return;
    const std::string reason = failure();
    if (has_ended_) throw Dropped("TLS handshake failed: the connection was closed");
    const long verdict = SSL_get_verify_result(tls_.get());
    throw Error("TLS handshake failed: " +
                (verdict != X509_V_OK ? X509_verify_cert_error_string(verdict) : reason));
  }

  size_t read_some(std::span<char> buffer) override {
    size_t got = 0;
    ERR_clear_error();
    if (SSL_read_ex(tls_.get(), buffer.data(), buffer.size(), &got) == 1) return got;
    const bool was_closed = SSL_get_error(tls_.get(), 0) == SSL_ERROR_ZERO_RETURN;
    const std::string reason = failure();
    // HTTP's own framing shows a message that was cut short.
    if (!was_closed && !has_ended_) throw Error(reason);
    return 0;
  }

  void write(std::string_view bytes) override {
    size_t sent = 0;
    ERR_clear_error();
    if (!bytes.empty() && SSL_write_ex(tls_.get(), bytes.data(), bytes.size(), &sent) != 1)
      throw Error(failure());
  }

  void allow(Clock::duration time, std::stop_token stop) override {
    lower_->allow(time, std::move(stop));
  }

 private:
  /// Runs a step on the lower stream for OpenSSL, through which no exception may pass.
  template <typename Step>
  static int on_wire(BIO* wire, size_t* done, Step step) {
    auto& self = *static_cast<TlsStream*>(BIO_get_data(wire));
    try {
      *done = step(*self.lower_);
      self.has_ended_ |= *done == 0;
    } catch (...) {
      *done = 0;
      self.lower_failure_ = std::current_exception();
    }
    return *done > 0 ? 1 : 0;
  }

  static const BIO_METHOD* wire_method() {
    static const BIO_METHOD* const kMethod = [] {
      BIO_METHOD* method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "stream");
      BIO_meth_set_read_ex(method, [](BIO* wire, char* bytes, size_t size, size_t* done) {
        return on_wire(wire, done, [&](Stream& lower) { return lower.read_some({bytes, size}); });
      });
      BIO_meth_set_write_ex(method, [](BIO* wire, const char* bytes, size_t size, size_t* done) {
        return on_wire(wire, done, [&](Stream& lower) {
          lower.write({bytes, size});
          return size;
        });
      });
      BIO_meth_set_ctrl(method, [](BIO*, int command, long, void*) {
        return command == BIO_CTRL_FLUSH ? 1L : 0L;
      });
      return method;
    }();
    return kMethod;
  }

  /// Why OpenSSL has failed. If the lower stream did, it throws that stream's exception.
  std::string failure() {
    if (lower_failure_) std::rethrow_exception(std::exchange(lower_failure_, nullptr));
    const char* reason = ERR_reason_error_string(ERR_get_error());
    return reason != nullptr ? reason : "the connection was closed";
  }

  StreamPtr lower_;
  TlsContextPtr context_;
  std::unique_ptr<SSL, void (*)(SSL*)> tls_;
  std::exception_ptr lower_failure_;
  bool has_ended_ = false;
};

}  // namespace

TlsContextPtr server_context(const Identity& identity) {
  auto context = std::make_shared<TlsContext>(ssl::context::tls_server);
  context->present(identity);
  return context;
}

namespace {

/// The OpenSSL that is linked in knows only where the system that built it keeps its roots.
error_code trust_system_roots(TlsContext& context, error_code& error) {
  if (context.set_default_verify_paths(error) || std::getenv("SSL_CERT_FILE") != nullptr)
    return error;
  for (const char* bundle : {"/etc/ssl/certs/ca-certificates.crt",  // Debian, Ubuntu and Alpine
                             "/etc/pki/tls/certs/ca-bundle.crt",    // RHEL and Amazon Linux
                             "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // Fedora
                             "/etc/ssl/ca-bundle.pem",                             // SUSE
                             "/etc/ssl/cert.pem"}) {                               // macOS
    error_code absent;
    if (!context.load_verify_file(bundle, absent)) break;
  }
  return error;
}

}  // namespace

TlsContextPtr client_context(const std::string& authorities, bool verify,
                             const Identity& identity) {
  auto context = std::make_shared<TlsContext>(ssl::context::tls_client);
  context->set_verify_mode(verify ? ssl::verify_peer : ssl::verify_none);
  // As in Go, a trusted certificate need not be a root.
  X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context->native_handle()),
                              X509_V_FLAG_PARTIAL_CHAIN);
  error_code error;
  if (authorities.empty() ? trust_system_roots(*context, error)
                          : context->add_certificate_authority(asio::buffer(authorities), error)) {
    throw Error("the certificate authority is not usable: " + error.message());
  }
  if (!identity.certificate.empty()) context->present(identity);
  return context;
}

StreamPtr accept_tls(StreamPtr lower, TlsContextPtr context) {
  auto stream = std::make_unique<TlsStream>(std::move(lower), std::move(context));
  stream->handshake(SSL_accept);
  return stream;
}

StreamPtr connect_tls(StreamPtr lower, TlsContextPtr context, const std::string& server_name) {
  auto stream = std::make_unique<TlsStream>(std::move(lower), std::move(context));
  stream->expect_server(server_name);
  stream->handshake(SSL_connect);
  return stream;
}

}  // namespace schedlint::net
