#pragma once

#include <vector>

#include "cluster/cluster.h"
#include "model/manifest.h"

namespace schedlint::engine {

/// Keeps those of an earlier release's objects that `deploy` does not hold, and so none if a part
/// of it was not read.
void keep_deleted(std::vector<const Manifest*>& earlier, const Deploy& deploy);

/// Leaves out hooks, and what the manifest or the live object marks to be kept.
void keep_prunable(std::vector<const Manifest*>& deleted, const Cluster& cluster);

/// For `Deploy::pruned`: those that the cluster has, each with the source of its last manifest.
std::vector<Manifest> live_forms(const Cluster& cluster,
                                 const std::vector<const Manifest*>& deleted);

/// The cluster once a deploy tool has deleted them, and their pods have gone.
Cluster pruned(const Cluster& cluster, const std::vector<const Manifest*>& deleted);

}  // namespace schedlint::engine
