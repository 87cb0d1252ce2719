#pragma once

#include "engine/engine.h"

namespace schedlint::engine {

/// Judges one pod or workload of the cluster, which must exist. With `Options::explain`, it also
/// tells of the pod, or of the workload's first Pending pod.
Assessment assess_one(const Cluster& cluster, const Meta& object, const ClusterSettings& settings,
                      Options options);

/// The pods or workloads of one kind, in `ns` or anywhere if that is empty.
std::vector<const Meta*> live_objects(const Cluster& cluster, Kind kind, const Symbol& ns);

}  // namespace schedlint::engine
