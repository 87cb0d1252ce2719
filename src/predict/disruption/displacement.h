#pragma once

#include <deque>

#include <map>
#include <set>
#include "model/node_change.h"
#include "predict/simulated_cluster.h"

namespace schedlint::predict {

/// One likely course of a change to the nodes: which pods it drives off, and where their
/// successors go.
class Displacement {
 public:
  enum class Cause : uint8_t { NodeGone, Tainted, Preempted };
  struct Displaced {
    Placement was;
    Cause cause;
    PodPtr successor;  ///< Null if none is made.
    std::optional<NodeId> node;
    bool goes_with_node = false;  ///< A DaemonSet's or a static pod, which nobody misses.
  };

  Displacement(const Cluster& cluster, const ClusterSettings& settings, const NodeChange& change);

  const std::deque<Displaced>& displaced() const { return displaced_; }
  /// Without what pools could add in place of the nodes that went.
  const ClusterSettings& settings() const { return settings_; }
  bool has_added_nodes() const {
    return !(simulated_.overlay().nodes().all() - cluster_.nodes().all()).empty();
  }
  bool ran_out_of_steps() const { return out_of_steps_; }
  /// The cluster once it has settled. Successors that got no node are Pending in it.
  Cluster outcome() const;

 private:
  void drain(NodeId id);
  void edit_node(NodeId id, const NodeChange& change);
  void displace(Placement placement, Cause cause);
  bool is_made_again(const Pod& pod) const;
  const Workload* ordered_set_of(const Pod& pod) const;
  void set_node(Displaced& one, std::optional<NodeId> node);
  bool waits_its_turn(const Displaced& one) const;
  bool place_successors();

  const Cluster& cluster_;
  ClusterSettings settings_;
  Release narrowed_pools_;
  AppliedState state_;
  SimulatedCluster simulated_;
  NodeSet touched_;
  std::deque<Displaced> displaced_;
  std::map<const Workload*, std::set<std::optional<int64_t>>> unplaced_ordinals_;
  bool out_of_steps_ = false;
};

}  // namespace schedlint::predict
