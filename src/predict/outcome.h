#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/assessment.h"
#include "predict/controllers/pod_factory.h"
#include "predict/pools/pool_refusal.h"
#include "schedule/preemption.h"

namespace schedlint::predict {

/// A pod group with too few pods that could have nodes.
struct GangShortfall {
  int64_t needed = 0;
  int64_t placeable = 0;
  bool is_only_obstacle = false;  ///< Each pod of this set has a node to go to.
};

/// What became of one pod set in the predicted run.
struct PodSetOutcome {
  AppliedPodSet applied;
  AdmittedPod
      sample;  ///< A pod of the manifest's template; for a DaemonSet, one not tied to a node.
  int64_t wanted = 0;
  std::vector<Placement> placed;     ///< At the revision that its controller wants of them.
  std::vector<Placement> old_pods;   ///< Those that a stalled update leaves.
  std::optional<AdmittedPod> stuck;  ///< The first pod that is refused or gets no node.
  /// The ordinals, or for a DaemonSet the nodes, that got no pod. A proof looks at these first.
  std::vector<int64_t> stuck_slots;
  std::optional<GangShortfall> gang;
  std::vector<schedule::Victim> victims;
  std::vector<std::string> pools;          ///< Those that grow for it.
  std::vector<std::string> unsized_pools;  ///< Those of them whose machines' size is not known.
  std::vector<PoolRefusal> pool_refusals;  ///< For the last pod that no pool would grow for.
  int64_t launched = 0;
  int64_t steps = 0;
  bool out_of_steps = false;
  std::vector<NodeOpinion> first_look;  ///< At its first pod, where asked for.

  bool falls_short() const { return std::ssize(placed) < wanted; }
};

}  // namespace schedlint::predict
