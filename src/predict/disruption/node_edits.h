#pragma once

#include "model/node_change.h"
#include "predict/apply/applied_state.h"

/// What a `NodeChange` makes of nodes and pools, apart from the pods that it drives off.
namespace schedlint::predict {

NodeSet nodes_that_go(const NodeIndex& nodes, const NodeChange& change);
Node edited(Node node, const NodeChange& change);
Node cordoned(Node node);
Node unreachable(Node node);

/// A pool may replace a drained node, but cannot bring back a lost zone. One that is retired whole
/// is marked as deleted.
NodePool pool_after(NodePool pool, const NodeIndex& nodes, const NodeChange& change);

/// The nodes to copy in turn: for each zone that the change leaves, the one with the fewest taints.
std::vector<NodeId> models_for(const NodeIndex& nodes, const Selector& like,
                               const NodeChange& change);

/// A NodePool gives a new node today's labels and taints, which an old one may not have.
Node as_its_pool_makes_it(Node node, const Catalog& objects);

/// Adds a new node like `model`, with copies of those of its pods that belong to it.
NodeId add_node_like(ClusterOverlay& overlay, const Node& model,
                     const std::vector<const Pod*>& its_pods, const std::string& name);

/// Whether a drain leaves it where it is.
inline bool belongs_to_node(const Pod& pod) {
  return pod.meta.owner.is(Kind::DaemonSet) || pod.meta.owner.is(Kind::Node);
}

}  // namespace schedlint::predict
