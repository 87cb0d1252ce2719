#pragma once

#include "engine/changes/object_changes.h"

namespace schedlint::engine {

/// The workloads with pods, and the CronJobs, that these changes can bear on, each as if its pods
/// were gone. One that the files change too is given as it will be.
std::vector<Manifest> dependants_of(const predict::AppliedState& state,
                                    const std::vector<ObjectChange>& changes);

}  // namespace schedlint::engine
