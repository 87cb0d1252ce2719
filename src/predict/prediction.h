#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "predict/simulated_cluster.h"

namespace schedlint::predict {

/// One likely scenario of an apply, from the first pod until nothing moves.
struct Prediction {
  SimulatedCluster simulated;          ///< At the end.
  std::deque<PodSetOutcome> outcomes;  ///< For each pod set, in the order given.
};

/// A pod set and its sample pod, before its controller has acted.
PodSetOutcome initial_outcome(const AppliedState& state, const Manifest& manifest, size_t index,
                              const std::optional<MergeChoice>& choice = {});

Prediction predict(const AppliedState& state, const std::vector<const Manifest*>& workloads,
                   bool survey, const std::optional<MergeChoice>& choice = {});

/// One workload taken further from where a prediction left it.
struct Replay {
  SimulatedCluster simulated;
  std::unique_ptr<PodSetOutcome> outcome;
};

/// The update after this one, with the same template, if that update would stall.
std::optional<Replay> stalled_next_rollout(SimulatedCluster& simulated,
                                           const PodSetOutcome& outcome);

/// True if that many pods are seen to get nodes that exist. False says nothing.
bool is_seen_to_scale(SimulatedCluster& simulated, const PodSetOutcome& outcome, int64_t replicas);

/// The mildest change of strategy that would let a stalled update finish.
std::optional<Strategy> curing_strategy(const SimulatedCluster& simulated,
                                        const PodSetOutcome& stalled);

}  // namespace schedlint::predict
