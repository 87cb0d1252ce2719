#pragma once

#include <vector>

#include "cluster/cluster.h"
#include "model/manifest.h"

namespace schedlint::engine {

/// Keeps those of an earlier release's objects that `release` does not hold, and so none if a part
/// of it was not read.
void keep_deleted(std::vector<const Manifest*>& earlier, const Release& release);

/// The cluster once a deploy tool has deleted them, and their pods have gone.
Cluster pruned(const Cluster& cluster, const std::vector<const Manifest*>& deleted);

}  // namespace schedlint::engine
