#pragma once

#include "model/insights.h"
#include "predict/simulated_cluster.h"

namespace schedlint::engine {

/// Scales a pod set up, pod by pod, from where a run left it.
Headroom headroom_of(const predict::SimulatedCluster& end, const predict::PodSetOutcome& outcome);

}  // namespace schedlint::engine
