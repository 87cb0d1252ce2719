#include "engine/capacity/standings.h"

#include "engine/capacity/capacity.h"
#include "model/footprint.h"
#include "model/text.h"
#include "model/well_known.h"
#include "predict/pools/pool_nodes.h"
#include "schedule/predicates.h"

namespace schedlint::engine {
namespace {

/// A rule that is enforced also counts as preferred, so that to harden one loses nothing.
std::set<std::string> guarantees_of(const predict::PodSetOutcome& outcome) {
  const Pod& pod = *outcome.sample.pod;
  std::set<std::string> all;
  const auto keep_apart = [&](const auto& rule, bool is_enforced) {
    if (!rule.selector || !rule.selector->matches(pod.meta.labels)) return;
    all.insert("any spread over " + quote(rule.topology_key));
    if (is_enforced) all.insert("an enforced spread over " + quote(rule.topology_key));
  };
  for (const Spread& spread : pod.spec->spreads) keep_apart(spread, spread.hard);
  for (const PodTerm& term : pod.spec->terms.anti_affinity) keep_apart(term, true);
  for (const PodTerm& term : pod.spec->terms.preferred_anti_affinity) keep_apart(term, false);
  if (qos_class(*pod.spec) == "Guaranteed") all.insert("the Guaranteed QoS class");
  if (pod.requests().cpu > 0) all.insert("a CPU request");
  if (pod.requests().memory > 0) all.insert("a memory request");
  const PodSetTraits& traits = outcome.applied.traits();
  if (traits.runs_to_completion || traits.one_per_node) return all;
  if (outcome.wanted > 0) all.insert("its last replica");
  if (outcome.wanted > 1) all.insert("a second replica");
  return all;
}

}  // namespace

Standings::Standings(const predict::AppliedState& state) {
  const NodeIndex& nodes = state.start().nodes();
  for (const NodeId node : nodes.all()) nodes_by_pool_[pool_of(state, nodes[node])].insert(node);
  nodes_by_pool_.erase("");
  std::set<Symbol> namespaces;
  for (const Manifest* manifest : state.manifests()) namespaces.insert(manifest->meta().ns);
  for (const Symbol& ns : namespaces) {
    for (const DisruptionBudget* budget : state.objects().list<DisruptionBudget>(ns)) {
      if (!budget->selector) continue;
      for (const auto& [manifest, index] : state.pod_sets_selected_by(*budget->selector, ns))
        budgeted_.insert(manifest);
    }
  }
}

Standing Standings::of(const predict::SimulatedCluster& end, const predict::PodSetOutcome& outcome,
                       NodeSet& counted) const {
  const predict::AppliedState& state = end.state();
  const Pod& pod = *outcome.sample.pod;
  Standing standing{.replicas = outcome.wanted,
                    .pod_requests = pod.requests(),
                    .priority = pod.priority(),
                    .guarantees = guarantees_of(outcome)};
  if (budgeted_.contains(outcome.applied.manifest))
    standing.guarantees.insert("a disruption budget");
  standing.requests.add(pod.requests(), outcome.wanted);
  standing.selection =
      join(transformed(predict::node_alternatives(*pod.spec),
                       [](const auto& one) { return one.empty() ? "" : Selector{one}.str(); }),
           " or ");
  const NodeIndex& nodes = state.start().nodes();
  const NodeSet usable =
      schedule::selected_nodes(nodes, *pod.spec) - schedule::repelling_nodes(nodes, *pod.spec);
  for (const auto& [pool, members] : nodes_by_pool_) {
    if (members.meets(usable)) standing.pools.insert(pool);
  }
  for (const Placement one : outcome.placed) {
    const auto* added = end.autoscaler().added(one.node);
    if (added == nullptr) continue;
    standing.pools.insert(added->pool->meta.name);
    standing.nodes_added += counted.contains(one.node) ? 0 : 1;
    counted.insert(one.node);
  }
  std::vector<Symbol> zones = nodes.topology(known::kZone).values_on(usable);
  std::erase_if(zones, [](const Symbol& zone) { return zone.empty(); });
  // Of a pool that has no node yet, the zones are not known.
  if (usable.empty() || zones.size() > 1) standing.guarantees.insert("nodes in a second zone");
  return standing;
}

std::string only_zone_of(const ClusterOverlay& end, const predict::PodSetOutcome& outcome) {
  const auto zone_of = [&](Placement one) {
    return end.nodes()[one.node].meta.labels.get(known::kZone);
  };
  const std::vector<Placement>& pods = outcome.placed;
  const PodSetTraits& traits = outcome.applied.traits();
  if (pods.empty() || traits.one_per_node || traits.runs_to_completion) return {};
  const Symbol zone = zone_of(pods.front());
  return std::ranges::all_of(pods, [&](Placement one) { return zone_of(one) == zone; }) ? zone.str()
                                                                                        : "";
}

}  // namespace schedlint::engine
