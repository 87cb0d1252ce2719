#pragma once

#include <set>
#include <unordered_map>
#include <vector>

#include "predict/disruption/displacement.h"

namespace schedlint::engine {

/// Which live workloads the loss of some nodes can bear on. A node is touched if it goes, or takes
/// a displaced pod. Its peers are the untouched nodes that only a label such as the hostname tells
/// from it. A workload that loses no pod, and has ample room on those peers, does not miss it.
class Disturbance {
 public:
  Disturbance(const Cluster& before, const Cluster& after, const NodeChange& change,
              const predict::Displacement& displacement);

  /// False only where the workload is as well off as it was.
  bool may_affect(const Manifest& live);

 private:
  struct NodeGroup {
    NodeSet touched;
    NodeSet peers;
  };

  bool find_groups(const NodeSet& touched);
  bool looks_at_single_nodes(const PodSpec& spec) const;
  bool turns_on_displaced_pods(const Pod& pod) const;
  bool has_ample_room(const predict::PodSetOutcome& outcome);

  const NodeIndex& nodes_;  ///< Before the change. A node that stays keeps its id.
  const predict::Displacement& displacement_;
  Deploy no_files_;
  ClusterSettings settings_;
  predict::AppliedState state_;
  ClusterOverlay overlay_;
  std::set<ObjectId> displaced_workloads_;
  std::vector<Symbol> per_node_keys_;
  std::vector<NodeGroup> groups_;
  bool affects_all_ = true;
  std::unordered_map<ObjectId, bool> answers_;
};

}  // namespace schedlint::engine
