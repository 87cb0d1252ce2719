#pragma once

#include "engine/engine.h"

namespace schedlint::engine {

/// What already runs: its Pending pods, its next rollout, and whether it could come back if its
/// pods were lost. An empty `ns` means all.
Assessment audit(const Cluster& cluster, const Symbol& ns, const ClusterSettings& settings,
                 const Options& options);

}  // namespace schedlint::engine
