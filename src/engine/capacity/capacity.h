#pragma once

#include "model/insights.h"
#include "model/plan.h"
#include "predict/apply/applied_state.h"
#include "predict/simulated_cluster.h"

namespace schedlint::engine {

/// Scales a pod set up, pod by pod, from where a run left it.
Headroom headroom_of(const predict::SimulatedCluster& end, const predict::PodSetOutcome& outcome);

/// By the settings, or else by the node's labels. Empty if neither tells.
std::string pool_of(const predict::AppliedState& state, const Node& node);

/// Over the nodes that are open to new pods, without those in `left_out`.
std::vector<PoolRoom> room_by_pool(const predict::AppliedState& state,
                                   const ClusterOverlay& overlay, const NodeSet& left_out = {});

/// Makes the node maps of one run. Workloads times nodes is too much for a large cluster, so it
/// stops at a budget, of which failing workloads have their own.
class NodeMapper {
 public:
  /// Of the pod that gets no node, or else of one more pod, in the cluster as the run left it.
  std::optional<NodeMap> map(predict::SimulatedCluster& end, const predict::PodSetOutcome& outcome);

 private:
  std::shared_ptr<const std::vector<NodeMap::Node>> nodes_;
  std::vector<NodeId> ids_;
  int64_t cells_for_failing_ = 2'000'000;
  int64_t cells_for_others_ = 500'000;
};

}  // namespace schedlint::engine
