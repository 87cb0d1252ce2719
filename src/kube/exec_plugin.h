#pragma once

#include <chrono>

#include "kube/kubeconfig.h"

namespace schedlint::kube {

struct ExecCredential {
  std::string token;
  net::Identity identity;
  std::chrono::system_clock::time_point expires = std::chrono::system_clock::time_point::max();
};

/// Runs the plugin without a shell. Throws net::Error.
ExecCredential run_exec_plugin(const ExecPlugin& plugin, const Connection& connection,
                               const std::stop_token& stop);

}  // namespace schedlint::kube
