#pragma once

#include "engine/engine.h"

namespace schedlint::engine {

/// Judges one pod or workload of the cluster, which must exist. With `Options::explain`, it also
/// tells of the pod, or of the workload's first Pending pod.
Assessment assess_one(const Cluster& cluster, const Meta& object, const ClusterSettings& settings,
                      Options options);

}  // namespace schedlint::engine
