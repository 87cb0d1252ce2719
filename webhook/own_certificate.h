#pragma once

#include <string>

#include "kube/client.h"
#include "net/certificates.h"

namespace schedlint::webhook {

struct CertificateNames {
  std::string ns;
  std::string secret;
  std::string service;
  std::string configuration;  ///< The ValidatingWebhookConfiguration.
};

/// Keeps a certificate in a Secret, and its authority in the webhook's `caBundle`. Every replica
/// runs this, and each write is conditional on the version read, so only one wins a step.
///
/// A rotation leaves no gap. The next certificate's authority is added to the bundle first, the
/// certificate is served only once that has settled, and the old authority stays until the next
/// time.
class OwnCertificate {
 public:
  OwnCertificate(kube::Client& client, CertificateNames names, net::Clock::duration settle_time)
      : client_(client), names_(std::move(names)), settle_time_(settle_time) {}

  /// Takes the next step, if one is due, and gives what to serve. Throws net::Error.
  net::Identity reconcile(const std::stop_token& stop);

 private:
  kube::Client& client_;
  CertificateNames names_;
  net::Clock::duration settle_time_;
  std::string published_bundle_;
  net::Clock::time_point published_since_;
};

}  // namespace schedlint::webhook
