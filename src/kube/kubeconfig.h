#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "net/tls.h"

namespace schedlint::kube {

/// A program that prints credentials, as EKS, GKE and AKS use.
struct ExecPlugin {
  std::string api_version;
  std::string command;
  std::vector<std::string> arguments;
  std::vector<std::pair<std::string, std::string>> environment;
  std::string install_hint;
  bool wants_cluster_info = false;
  bool may_interact = true;
};

/// Where an API server is, and who asks.
struct Connection {
  std::string server;
  std::string server_name;
  std::string authorities;  ///< PEM; empty for the system's.
  bool verify = true;
  std::string proxy;
  bool compresses = true;

  net::Identity identity;
  std::string token;
  bool is_oidc_token = false;  ///< kubectl keeps it fresh in the kubeconfig.
  std::string token_file;
  std::string basic_auth;
  std::optional<ExecPlugin> exec;
  std::string exec_config;  ///< JSON that the cluster's entry holds for that plugin; usually empty.
  std::vector<std::pair<std::string, std::string>> impersonation;  ///< As headers.
  std::string ns;                                                  ///< The context's.
  std::string context;
};

/// From `path`, or else the files in `KUBECONFIG`, or else `~/.kube/config`, or else the pod's
/// service account. An empty `context` means the current one. Both throw net::Error.
Connection from_kubeconfig(const std::string& path, const std::string& context);
Connection from_service_account();

/// The whole file. Throws net::Error.
std::string file_content(const std::string& path);

struct ExecCredential {
  std::string token;
  net::Identity identity;
  std::chrono::system_clock::time_point expires = std::chrono::system_clock::time_point::max();
};

/// Runs the plugin without a shell. Throws net::Error.
ExecCredential run_exec_plugin(const ExecPlugin& plugin, const Connection& connection,
                               const std::stop_token& stop);

}  // namespace schedlint::kube
