#pragma once

#include "cluster/cluster.h"
#include "model/manifest.h"

namespace schedlint::engine {

/// What a deploy tool deletes once manifests have left the files.
struct Pruning {
  std::vector<std::string> titles;
  /// The objects that the cluster has, each with the source of its last manifest.
  std::vector<Manifest> live_forms;
  Cluster left;  ///< Once they and their pods have gone.
};

/// Leaves out hooks, Namespaces, and what the manifest or the live object marks to be kept.
Pruning prune(const Cluster& cluster, const std::vector<const Manifest*>& deleted);

}  // namespace schedlint::engine
