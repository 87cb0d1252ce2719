#include "engine/changes/disturbance.h"

#include <algorithm>

#include "model/collections.h"
#include "model/well_known.h"
#include "predict/apply/owners.h"
#include "predict/controllers/controller.h"
#include "predict/prediction.h"
#include "schedule/devices/pod_claims.h"
#include "schedule/filters.h"
#include "schedule/node_predicates.h"
#include "schedule/predicates.h"

namespace schedlint::engine {

Disturbance::Disturbance(const Cluster& before, const Cluster& after, const NodeChange& change,
                         const predict::Displacement& displacement)
    : nodes_(before.nodes()),
      displacement_(displacement),
      settings_(displacement.settings()),
      state_(after, no_files_, settings_),
      overlay_(state_.start()) {
  // Edited and added nodes are new kinds of node, and pools stop making those that a selector took.
  const auto narrows_pools = [&](const Selector& gone) {
    return !gone.mentions(known::kHostname) && !state_.pools().empty();
  };
  if (change.edits_nodes() || std::ranges::any_of(change.without, narrows_pools) ||
      displacement.has_added_nodes() || displacement.node_state() != NodeState::Deleted ||
      !change.additions.empty())
    return;

  NodeSet touched = nodes_.all() - after.nodes().all();
  for (const predict::Displacement::Displaced& one : displacement.displaced()) {
    touched.insert(one.was.node);
    if (one.node) touched.insert(*one.node);
    if (!one.goes_with_node || !one.was.pod->meta.owner.is(Kind::DaemonSet))
      displaced_workloads_.insert(predict::workload_of(before, *one.was.pod).id());
  }
  affects_all_ = !find_groups(touched);
}

/// False if some touched node has no peer.
bool Disturbance::find_groups(const NodeSet& touched) {
  std::vector<Symbol> shared_keys;
  for (const Symbol& key : nodes_.label_keys()) {
    const Topology& topology = nodes_.topology(key);
    (std::ssize(topology.domains()) * 2 > topology.labelled().count() ? per_node_keys_
                                                                      : shared_keys)
        .push_back(key);
  }
  for (NodeSet left = touched; !left.empty(); left -= groups_.back().touched) {
    const NodeId id = *left.begin();
    NodeSet alike = nodes_.all();
    const auto keep_alike = [&](const NodeSet& some) {
      alike = some.contains(id) ? alike & some : alike - some;
    };
    keep_alike(nodes_.cordoned());
    for (const auto& [taint, tainted] : nodes_.taints()) keep_alike(tainted);
    for (const Symbol& key : per_node_keys_) keep_alike(nodes_.topology(key).labelled());
    for (const Symbol& key : shared_keys) {
      const Symbol* value = nodes_[id].meta.labels.find(key);
      keep_alike(value != nullptr ? nodes_.topology(key).nodes_with(*value)
                                  : nodes_.topology(key).labelled());
    }
    groups_.push_back({alike & touched, alike - touched});
    if (groups_.back().peers.empty()) return false;
  }
  return true;
}

bool Disturbance::looks_at_single_nodes(const PodSpec& spec) const {
  const auto is_per_node = [&](const Symbol& key) { return contains(per_node_keys_, key); };
  const auto tells_peers_apart = [&](const NodeTerm& term) {
    return !term.fields.empty() ||
           std::ranges::any_of(term.expressions, is_per_node, &Requirement::key);
  };
  return std::ranges::any_of(spec.node_selector, is_per_node, &Labels::Entry::first) ||
         (spec.node_terms && std::ranges::any_of(*spec.node_terms, tells_peers_apart)) ||
         std::ranges::any_of(spec.node_preferences, tells_peers_apart, &NodePreference::term) ||
         std::ranges::any_of(spec.spreads, [&](const Spread& one) {
           return one.hard && is_per_node(one.topology_key);
         });
}

bool Disturbance::turns_on_displaced_pods(const Pod& pod) const {
  const auto counts_one = [&](const Spread& spread) {
    return spread.hard && std::ranges::any_of(displacement_.displaced(), [&](const auto& one) {
             return schedule::spread_counts(spread, pod.meta, one.was.pod->meta);
           });
  };
  const auto clashes = [&](const predict::Displacement::Displaced& one) {
    return one.node && (schedule::repels(overlay_.objects(), pod, *one.was.pod) ||
                        schedule::repels(overlay_.objects(), *one.was.pod, pod));
  };
  return !pod.spec->terms.affinity.empty() ||
         std::ranges::any_of(displacement_.displaced(), clashes) ||
         std::ranges::any_of(pod.spec->spreads, counts_one) ||
         !schedule::default_spreads(overlay_, pod, true).empty();
}

bool Disturbance::has_ample_room(const predict::PodSetOutcome& outcome) {
  const predict::AppliedPodSet& applied = outcome.applied;
  const Pod& sample = *outcome.sample.pod;
  const int64_t running =
      std::ranges::count_if(applied.pods, [](const auto& own) { return own.node.has_value(); });
  const bool is_current = std::ranges::all_of(applied.pods, &predict::OwnPod::current);
  if (applied.traits().one_per_node)
    return running >= predict::daemon_nodes(overlay_.nodes(), applied.set.pod).count() &&
           applied.set.strategy.max_surge.value == 0 && sample.spec->terms.anti_affinity.empty() &&
           is_current;

  const NodeSet selected = schedule::selected_nodes(nodes_, *sample.spec);
  const NodeSet open =
      selected - schedule::repelling_nodes(nodes_, *sample.spec) - nodes_.cordoned();
  if (std::ranges::none_of(groups_,
                           [&](const NodeGroup& group) { return open.meets(group.touched); }) &&
      sample.volumes.empty())
    return true;
  // A volume may tie its pod to a touched node. Only a StatefulSet's pod that is to stay as it is
  // is sure of its place there.
  const int64_t most = std::max<int64_t>(applied.most_wanted(state_), 1);
  if (!sample.volumes.empty() && (!applied.traits().has_ordinals || running < most || !is_current ||
                                  std::ranges::any_of(sample.volumes, &PodVolume::ephemeral)))
    return false;

  // Peers share the domains of its spreads.
  Pod pod = sample;
  PodSpec spec = *pod.spec;
  spec.spreads.clear();
  pod.spec = std::make_shared<const PodSpec>(std::move(spec));
  pod.volumes.clear();
  schedule::Filters filters(overlay_, pod);
  return std::ranges::all_of(groups_, [&](const NodeGroup& group) {
    // A node each for all its pods, and for as many again in a surge.
    schedule::NodeSearch search{.enough = 2 * most};
    return !open.meets(group.touched) ||
           filters.search(search, group.peers).count() >= search.enough;
  });
}

bool Disturbance::may_affect(const Manifest& live) {
  if (affects_all_) return true;
  const auto [answer, is_new] = answers_.try_emplace(live.meta().id(), true);
  if (!is_new || live.meta().kind == Kind::Pod || displaced_workloads_.contains(answer->first))
    return answer->second;
  const predict::PodSetOutcome outcome = predict::initial_outcome(state_, live, 0);
  const Pod& pod = *outcome.sample.pod;
  return answer->second = !outcome.applied.unjudged.empty() || !pod.node_name.empty() ||
                          looks_at_single_nodes(*pod.spec) || turns_on_displaced_pods(pod) ||
                          schedule::may_need_devices(overlay_, *pod.spec) ||
                          !has_ample_room(outcome);
}

}  // namespace schedlint::engine
