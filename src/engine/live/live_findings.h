#pragma once

#include "engine/engine.h"
#include "rules/rule.h"

namespace schedlint::engine {

/// Adds findings on objects of the cluster, as the policy has them. An empty `ns` means all.
void add_live_findings(std::vector<rules::LiveReports::Entry> found, const Symbol& ns,
                       const Options& options, Assessment& assessment);

}  // namespace schedlint::engine
