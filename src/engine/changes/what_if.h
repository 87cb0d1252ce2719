#pragma once

#include "engine/engine.h"
#include "model/node_change.h"
#include "model/plan.h"
#include "predict/disruption/displacement.h"

namespace schedlint::engine {

/// Audits the cluster before and after a change to its nodes, and keeps what gets worse. So too for
/// `deploy`, if there is one. A change that only adds nodes hides nothing. An empty `ns` means
/// all.
Assessment what_if(const Cluster& cluster, const Symbol& ns, const Deploy* deploy,
                   const ClusterSettings& settings, const NodeChange& change,
                   const Options& options);

/// The cluster and its pools once a change has settled, with the nodes in the first of its states.
std::pair<Cluster, ClusterSettings> after_change(const Cluster& cluster,
                                                 const ClusterSettings& settings,
                                                 const NodeChange& change);

/// Tries the loss of each domain of a topology key in turn, in each of `states`. An empty `ns`
/// means all.
Assessment survive(const Cluster& cluster, const Symbol& ns, const ClusterSettings& settings,
                   const Symbol& key, const std::vector<NodeState>& states, const Options& options);

/// One scenario of a change, in words. It lists the pods of `ns`, or all if that is empty.
Plan plan_of(const predict::Displacement& scenario, const NodeChange& change, const Symbol& ns);

}  // namespace schedlint::engine
