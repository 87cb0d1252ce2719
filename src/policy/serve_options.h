#pragma once

#include <string>
#include <vector>

namespace schedlint::policy {

/// What the command line tells the webhook.
struct ServeOptions {
  std::string listen;
  std::string metrics_listen;  ///< Empty to serve the metrics only on the TLS port.
  std::string mode = "warn";
  std::string config;
  std::vector<std::string> snapshots;
  std::string kubeconfig;
  std::string context;

  std::string tls_cert;
  std::string tls_key;
  /// In place of the two files: `NAMESPACE/NAME` of a Secret that the server fills itself.
  std::string tls_secret;
  std::string service;
  std::string webhook_configuration;

  std::string
      departure_log;  ///< `NAMESPACE/NAME` of a ConfigMap; empty to keep them only in memory.
  int budget_ms = 1500;
  int stale_after_seconds = 90;
  int reload_seconds = 5;
  int shutdown_delay_seconds = 0;
  int audit_seconds = 300;  ///< 0 for no audit.
  bool writes_policy_reports = false;
};

}  // namespace schedlint::policy
