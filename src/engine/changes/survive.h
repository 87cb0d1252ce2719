#pragma once

#include "engine/engine.h"
#include "model/node_change.h"

namespace schedlint::engine {

/// Tries the loss of each domain of a topology key in turn, in each of `states`. An empty `ns`
/// means all.
Assessment survive(const Cluster& cluster, const Symbol& ns, const ClusterSettings& settings,
                   const Symbol& key, const std::vector<NodeState>& states, const Options& options);

}  // namespace schedlint::engine
