#include "net/certificates.h"

#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/x509v3.h>

#include "model/text.h"

namespace schedlint::net {
namespace {

template <typename T, auto Free>
using Owned = std::unique_ptr<T, decltype([](T* held) { Free(held); })>;
using Key = Owned<EVP_PKEY, EVP_PKEY_free>;
using Certificate = Owned<X509, X509_free>;
using Bio = Owned<BIO, BIO_free>;

void require(bool succeeded) {
  if (!succeeded) throw Error("OpenSSL could not make a certificate");
}

template <typename Write>
std::string to_pem(Write write) {
  const Bio bio(BIO_new(BIO_s_mem()));
  require(write(bio.get()) == 1);
  char* data = nullptr;
  const long size = BIO_get_mem_data(bio.get(), &data);
  return {data, static_cast<size_t>(size)};
}

struct Party {
  Key key{EVP_EC_gen("P-256")};
  Certificate certificate{X509_new()};

  std::string pem() const {
    return to_pem([&](BIO* bio) { return PEM_write_bio_X509(bio, certificate.get()); });
  }
};

void certify(const Party& subject, const Party& issuer, WallClock::duration lifetime,
             std::initializer_list<std::pair<int, std::string>> extensions) {
  constexpr long kClockSkewSeconds = 3600;
  X509* certificate = subject.certificate.get();
  uint64_t serial = 0;
  require(subject.key && certificate != nullptr &&
          RAND_bytes(reinterpret_cast<unsigned char*>(&serial), sizeof serial) == 1);
  const std::string name = fmt::format("schedlint-{:016x}", serial);
  X509_set_version(certificate, X509_VERSION_3);
  ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), serial | 1U);
  X509_gmtime_adj(X509_getm_notBefore(certificate), -kClockSkewSeconds);
  X509_gmtime_adj(X509_getm_notAfter(certificate),
                  std::chrono::duration_cast<std::chrono::seconds>(lifetime).count());
  X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0);
  X509_set_issuer_name(certificate, X509_get_subject_name(issuer.certificate.get()));
  X509_set_pubkey(certificate, subject.key.get());
  X509V3_CTX context{};
  X509V3_set_ctx(&context, issuer.certificate.get(), certificate, nullptr, nullptr, 0);
  for (const auto& [id, value] : extensions) {
    const Owned<X509_EXTENSION, X509_EXTENSION_free> extension(
        X509V3_EXT_conf_nid(nullptr, &context, id, value.c_str()));
    require(extension && X509_add_ext(certificate, extension.get(), -1) == 1);
  }
  require(X509_sign(certificate, issuer.key.get(), EVP_sha256()) > 0);
}

}  // namespace

Issued issue_certificate(const std::string& dns_name, WallClock::duration lifetime) {
  const Party authority;
  const Party server;
  certify(authority, authority, lifetime,
          {{NID_basic_constraints, "critical,CA:TRUE"},
           {NID_key_usage, "critical,keyCertSign"},
           {NID_subject_key_identifier, "hash"}});
  certify(server, authority, lifetime,
          {{NID_basic_constraints, "critical,CA:FALSE"},
           {NID_key_usage, "critical,digitalSignature"},
           {NID_ext_key_usage, "serverAuth"},
           {NID_authority_key_identifier, "keyid"},
           {NID_subject_alt_name, "DNS:" + dns_name}});
  return {authority.pem(), {server.pem(), to_pem([&](BIO* bio) {
                              return PEM_write_bio_PrivateKey(bio, server.key.get(), nullptr,
                                                              nullptr, 0, nullptr, nullptr);
                            })}};
}

std::optional<WallClock::time_point> expiry_for(const std::string& certificate,
                                                const std::string& dns_name) {
  const Bio bio(BIO_new_mem_buf(certificate.data(), static_cast<int>(certificate.size())));
  const Certificate parsed(PEM_read_bio_X509(bio.get(), nullptr, nullptr, nullptr));
  std::tm end{};
  if (!parsed || ASN1_TIME_to_tm(X509_get0_notAfter(parsed.get()), &end) != 1 ||
      (!dns_name.empty() &&
       X509_check_host(parsed.get(), dns_name.data(), dns_name.size(), 0, nullptr) != 1)) {
    return std::nullopt;
  }
  // The clock counts nanoseconds, and cannot hold the year 9999.
  return WallClock::from_time_t(
      std::min(timegm(&end), WallClock::to_time_t(WallClock::time_point::max())));
}

}  // namespace schedlint::net
