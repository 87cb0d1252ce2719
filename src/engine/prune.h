#pragma once

#include <vector>

#include "cluster/cluster.h"
#include "model/manifest.h"

namespace schedlint::engine {

/// The objects of `before` that `after` no longer holds. None if a part of `after` was not read.
std::vector<const Manifest*> deleted_objects(const Release& before, const Release& after);

/// The cluster once a deploy tool has deleted them, and their pods have gone.
Cluster pruned(const Cluster& cluster, const std::vector<const Manifest*>& deleted);

}  // namespace schedlint::engine
