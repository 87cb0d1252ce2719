#pragma once

#include <map>

#include "predict/apply/applied_state.h"
#include "predict/pools/machines.h"
#include "predict/pools/pool_nodes.h"
#include "predict/pools/pool_refusal.h"

namespace schedlint::predict {

/// Adds nodes from the known pools, within their limits. An autoscaler sizes a node for all the
/// pods that wait, so an added node offers what the pool's largest machine does, and counts
/// against the limits as the smallest that holds its pods.
class Autoscaler {
 public:
  struct AddedNode {
    const NodePool* pool;
    std::vector<Machine> machines;  ///< Those that it may yet turn out to be, smallest first.
    Symbol zone;                    ///< Empty unless its first pod tied it to one.
  };

  explicit Autoscaler(const AppliedState& state) : state_(&state) {}

  /// Adds a node that `pod` fits on, if a pool has one, with the pods that DaemonSets put there.
  /// Otherwise `refusals` says why, for the pools whose reason the scheduler's rules do not give.
  std::optional<NodeId> grow(ClusterOverlay& overlay, const PodPtr& pod,
                             std::vector<PoolRefusal>& refusals);
  /// Closes the added nodes that no machine within the limits could be with `pod` on it as well,
  /// and opens the others.
  void enforce_limits(ClusterOverlay& overlay, const Pod& pod);
  /// These nodes of the cluster no longer count against their pools' limits.
  void forget(const NodeSet& deleted) { deleted_ = deleted; }
  /// Null for a node that it did not add.
  const AddedNode* added(NodeId node) const;
  size_t added() const { return added_.size(); }
  /// What counts against the pool's limits, with the nodes that it has added.
  Resources in_use(const ClusterOverlay& overlay, const NodePool& pool) const;

 private:
  std::variant<NodeId, PoolRefusal> try_node(ClusterOverlay& overlay, const NodePool& pool,
                                             PoolNode candidate, const Pod& pod);
  PoolRefusal check_node(ClusterOverlay& overlay, const AddedNode& added, NodeId node,
                         const Pod& pod) const;

  std::optional<PoolRefusal> skips(const ClusterOverlay& overlay, const NodePool& pool,
                                   const Pod& pod) const;
  std::optional<PoolRefusal> group_refuses(ClusterOverlay& overlay, const NodePool& pool,
                                           NodeId node, const Pod& pod) const;
  NodeSet counted_members(const ClusterOverlay& overlay, const NodePool& pool) const;
  bool fills_zone(const ClusterOverlay& overlay, const AddedNode& added) const;
  std::vector<NodeId> added_to(const NodePool& pool) const;
  void place_daemons(ClusterOverlay& overlay, const NodePool& pool, NodeId node) const;

  const AppliedState* state_;
  NodeSet deleted_;
  std::map<NodeId, AddedNode> added_;
  std::map<std::string_view, std::vector<NodeId>> added_by_pool_name_;
};

}  // namespace schedlint::predict
