#pragma once

#include "cluster/cluster.h"

namespace schedlint::predict {

/// The live workload that answers for a pod: its Deployment rather than its ReplicaSet. Null if the
/// snapshot shows none.
const Workload* controller_of(const Cluster& cluster, const Pod& pod);

/// That workload's kind and name, or else those of the pod's owner, or of the pod.
Meta workload_of(const Cluster& cluster, const Pod& pod);

}  // namespace schedlint::predict
