#pragma once

#include "cluster/cluster.h"

namespace schedlint::predict {

/// The live workload that answers for a pod: its Deployment rather than its ReplicaSet. Null if the
/// snapshot shows none.
const Workload* controller_of(const Cluster& cluster, const Pod& pod);

/// That workload's kind and name, or else those of the pod's owner, or of the pod.
Meta workload_of(const Cluster& cluster, const Pod& pod);

/// Null where the snapshot does not show the template that the pod was made from.
const PodTemplate* template_that_made(const Cluster& cluster, const Pod& pod);

/// Those of the pod's tolerations that neither `source`, its template, nor Kubernetes' own
/// admission accounts for, and that a pod like `next` could get too. `source` may be null.
std::vector<Toleration> unexplained_tolerations(const Cluster& cluster, const Pod& pod,
                                                const PodTemplate* source, const PodSpec& next);

/// Its ReplicaSet, if that has been scaled to 0 and so has lost its template. Otherwise null.
const Revision* retired_owner_of(const Cluster& cluster, const Pod& pod);

}  // namespace schedlint::predict
