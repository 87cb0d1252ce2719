#pragma once

#include "kube/client.h"
#include "webhook/background_audit.h"

namespace schedlint::webhook {

/// Keeps a PolicyReport named `schedlint` in each namespace that has workloads, and deletes the
/// others. A report holds no time, so replicas that agree change nothing. False if the cluster
/// lacks the CRD. Throws net::Error.
bool write_policy_reports(kube::Client& client, const std::vector<NamespaceAudit>& audit,
                          const std::stop_token& stop);

}  // namespace schedlint::webhook
