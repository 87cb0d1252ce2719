#pragma once

#include <functional>
#include <vector>

#include "cluster/overlay.h"
#include "schedule/node_predicates.h"

/// The filters' building blocks that look for other pods.
namespace schedlint::schedule {

/// Whether a term of `owner`, a pod that already runs, matches `target`.
bool term_matches(const Catalog& objects, const PodTerm& term, const Meta& owner,
                  const Meta& target);
/// The same for the pod being scheduled, whose namespace selectors upstream treats a little apart.
bool own_term_matches(const Catalog& objects, const PodTerm& term, const Meta& owner,
                      const Meta& target);
std::vector<const PodGroup*> groups_matching(const ClusterOverlay& overlay, const PodTerm& term,
                                             const Meta& owner);
/// Only a pod that meets all the required affinity terms counts for any of them.
bool is_affinity_target(const Catalog& objects, const Pod& pod, const Meta& target);
std::vector<Placement> affinity_targets(const ClusterOverlay& overlay, const Pod& pod);

/// Whether the snapshot shows every pod that could be one.
bool shows_affinity_targets(const ClusterOverlay& overlay, const Pod& pod);

/// Whether a required anti-affinity term of `from` matches `to`.
bool repels(const Catalog& objects, const Pod& from, const Pod& to);
/// The pods on `nodes` that have taken one of the pod's host ports.
std::vector<Placement> port_holders(const ClusterOverlay& overlay, const Pod& pod,
                                    const NodeSet& nodes);

/// A pod that keeps the incoming one out of its domain.
struct Repulsion {
  Placement by;
  const PodTerm* term;
  bool own_term;
};
/// Terms times pods can be too many to list.
void for_each_repulsion(const ClusterOverlay& overlay, const Pod& pod,
                        const std::function<void(const Repulsion&)>& visit);
/// The same, a group at a time.
void for_each_repelling_group(
    const ClusterOverlay& overlay, const Pod& pod,
    const std::function<void(const PodGroup&, const PodTerm&, bool own_term)>& visit);

std::vector<const PodGroup*> spread_groups(const ClusterOverlay& overlay, const Spread& spread,
                                           const Meta& owner);
std::vector<Placement> spread_members(const ClusterOverlay& overlay, const Spread& spread,
                                      const Meta& owner);

inline constexpr std::string_view kRestartAllContainers = "RestartAllContainersOnContainerExits";
/// The nodes whose kubelet says that it can do all that the pod needs.
NodeSet nodes_declaring_features(const ClusterOverlay& overlay, const PodSpec& spec);

/// What the profile spreads a pod by that has no constraints of its own.
std::vector<Spread> default_spreads(const ClusterOverlay& overlay, const Pod& pod, bool hard);

/// A pod's requests, without those that NodeResourcesFit does not hold against this node.
Resources requests_counted_on(const ClusterOverlay& overlay, const Pod& pod, NodeId node);

}  // namespace schedlint::schedule
