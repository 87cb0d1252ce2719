#pragma once

#include <functional>

#include "cluster/cluster.h"
#include "model/assessment.h"
#include "model/assumptions.h"
#include "model/manifest.h"

namespace schedlint::engine {

struct Options {
  bool each = false;     ///< Judge every workload alone, not as one apply.
  bool explain = false;  ///< Also give every node's opinion of each workload's next pod.
  /// Called for each pod and each proof. A caller with a clock may throw from it.
  std::function<void()> checkpoint;
};

/// The one call that front ends make. It does no I/O, and equal input gives equal output.
Assessment assess(const Cluster& cluster, const Release& release, const Assumptions& assumptions,
                  const Options& options = {});

}  // namespace schedlint::engine
