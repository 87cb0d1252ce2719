#pragma once

#include <deque>
#include <map>
#include <set>

#include "model/node_change.h"
#include "predict/disruption/evictions.h"
#include "predict/disruption/successors.h"
#include "predict/simulated_cluster.h"

namespace schedlint::predict {

/// One likely scenario of a change to the nodes: which pods it drives off, and where their
/// successors go.
class Displacement {
 public:
  /// `Waiting` is for a pod that has no node today, and tries the added ones.
  enum class Cause : uint8_t { NodeGone, Tainted, Preempted, Waiting };
  struct Displaced {
    Placement was;
    Cause cause;
    Successor successor;
    std::optional<NodeId> node;
    bool goes_with_node = false;  ///< A DaemonSet's or a static pod, which nobody misses.
    bool is_stuck = false;        ///< On an unreachable node, and nothing runs in its place.

    bool runs_again() const { return node && !is_stuck; }
  };
  /// An eviction that its budgets go on refusing.
  struct Stall {
    Placement pod;
    std::vector<const DisruptionBudget*> budgets;
    int64_t step = 0;  ///< In a replacement, its node's turn.
  };

  /// The cluster, the settings and the budgets are those of `successors.state()`.
  Displacement(Successors& successors, const NodeChange& change, NodeState state);

  NodeState node_state() const { return node_state_; }
  const std::deque<Displaced>& displaced() const { return displaced_; }
  const std::vector<Stall>& stalls() const { return stalls_; }
  /// At the end.
  const SimulatedCluster& simulated() const { return simulated_; }
  /// Without what pools could add in place of the nodes that went.
  ClusterSettings settings() const;
  bool has_added_nodes() const {
    return !(simulated_.overlay().nodes().all() - cluster_.nodes().all()).empty();
  }
  bool ran_out_of_steps() const { return out_of_steps_; }
  /// An ordered StatefulSet makes no pod while an earlier one has no node.
  bool waits_its_turn(const Displaced& one) const;
  /// The cluster once it has settled. Successors that got no node are Pending in it.
  Cluster outcome() const;

 private:
  /// The pools and the devices, where the change alters them.
  struct Altered {
    Altered(const AppliedState& before, const NodeChange& change);

    ClusterSettings settings;
    Deploy objects;
    AppliedState state;
  };

  // What happens to nodes, in displacement.cpp.
  void put(Node node);
  NodeId add_copy(NodeId model, const std::string& name);
  void add_nodes(const NodeChange& change);
  void edit_node(NodeId id, const NodeChange& change);
  void delete_node(NodeId id);
  void cut_off(NodeId id);
  void drain(const NodeSet& nodes, int64_t step);
  void replace_nodes(const NodeChange& change);

  // What happens to pods, in rescheduling.cpp.
  Displaced& displace(Placement placement, Cause cause);
  void enqueue(Displaced& one);
  const Workload* ordered_set_of(const Pod& pod) const;
  void set_node(Displaced& one, std::optional<NodeId> node);
  bool place(Displaced& one);
  bool place_queued();
  bool retry_unplaced();

  Successors& successors_;
  const Cluster& cluster_;
  NodeState node_state_;
  std::unique_ptr<const Altered> altered_;  ///< Null if only named nodes go.
  const AppliedState& state_;
  SimulatedCluster simulated_;
  Evictions evictions_;
  NodeSet touched_;
  NodeSet unreachable_;
  std::optional<NodeId> spare_node_;  ///< The newest of a replacement, and so the emptiest.
  std::deque<Displaced> displaced_;
  std::unordered_map<const Pod*, Displaced*> by_successor_;
  std::vector<Displaced*> queue_;
  std::vector<Displaced*> unplaced_;  ///< They have been tried, and wait for a retry.
  std::vector<Stall> stalls_;
  std::map<const Workload*, std::set<std::optional<int64_t>>> unplaced_ordinals_;
  bool out_of_steps_ = false;
};

}  // namespace schedlint::predict
