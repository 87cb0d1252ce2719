#pragma once

#include <vector>

#include "cluster/overlay.h"

/// How NodeResourcesFit and NodeResourcesBalancedAllocation count resources.
namespace schedlint::schedule {

/// A pod's requests, without those that NodeResourcesFit does not hold against this node.
Resources requests_counted_on(const ClusterOverlay& overlay, const Pod& pod, NodeId node);

/// A score leaves out a resource that the node lacks, and a device that the pod does not ask for.
bool is_scored(const Symbol& resource, const Resources& wanted, const Resources& room);

}  // namespace schedlint::schedule
