#pragma once

#include "engine/engine.h"

namespace schedlint::engine {

/// What already runs, as it stands: its Pending pods, and its next rollout. An empty `ns` means
/// all.
Assessment assess_running(const Cluster& cluster, const Symbol& ns, const Assumptions& assumptions,
                          Options options);

/// The same, and whether each workload could come back if its pods were lost.
Assessment audit(const Cluster& cluster, const Symbol& ns, const Assumptions& assumptions,
                 Options options);

/// A live object, as something that rules and waivers can be applied to.
Manifest as_manifest(Workload workload);

}  // namespace schedlint::engine
