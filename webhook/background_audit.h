#pragma once

#include <stop_token>

#include "cluster/cluster.h"
#include "kube/client.h"
#include "model/assessment.h"
#include "policy/config.h"
#include "webhook/telemetry.h"

namespace schedlint::webhook {

/// What is kept of the audit of one namespace.
struct NamespaceAudit {
  struct Result {
    std::string kind;
    std::string name;
    std::string rule;
    Severity severity = Severity::Warning;
    std::string message;
    bool is_failure = false;
    bool is_running = false;  ///< It has all its pods, and fails only once they are replaced.
  };
  std::string ns;
  std::map<Verdict, int64_t> verdicts;
  int64_t accepted = 0;         ///< Workloads that were judged, and have no result.
  std::vector<Result> results;  ///< Errors and warnings.
};

/// Audits one namespace at a time, which bounds its memory. While `is_busy`, it rests most of the
/// time. Nothing if it is stopped.
std::optional<std::vector<NamespaceAudit>> audit_in_background(const Cluster& cluster,
                                                               const policy::Config& config,
                                                               const std::function<bool()>& is_busy,
                                                               const std::stop_token& stop);

void export_audit(const std::vector<NamespaceAudit>& audit, Telemetry& telemetry);

/// Keeps a PolicyReport named `schedlint` in each namespace that has workloads, and deletes the
/// others. A report holds no time, so replicas that agree change nothing. False if the cluster
/// lacks the CRD. Throws net::Error.
bool write_policy_reports(kube::Client& client, const std::vector<NamespaceAudit>& audit,
                          const std::stop_token& stop);

}  // namespace schedlint::webhook
