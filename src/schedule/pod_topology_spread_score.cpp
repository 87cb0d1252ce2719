// Mirrors pkg/scheduler/framework/plugins/podtopologyspread/scoring.go.

#include <cmath>

#include "model/collections.h"
#include "model/well_known.h"
#include "schedule/predicates.h"
#include "schedule/score.h"

namespace schedlint::schedule {
namespace {

/// Nodes without the key count as one more domain.
int64_t count_domains(const Topology& topology, const NodeSet& nodes) {
  std::vector<uint8_t> is_seen(topology.domains().size());
  int64_t count = (nodes - topology.labelled()).empty() ? 0 : 1;
  for (const NodeId node : nodes& topology.labelled())
    count += std::exchange(is_seen[topology.domain_of(node)], 1) == 0 ? 1 : 0;
  return count;
}

/// `crowding` has a place for each of `scored`.
void add_crowding(const ClusterOverlay& overlay, const Pod& pod, const Spread& spread,
                  const std::vector<const Spread*>& required_keys,
                  const std::vector<NodeId>& scored, const NodeSet& scored_set,
                  std::vector<double>& crowding) {
  const Topology& topology = overlay.nodes().topology(spread.topology_key);
  const bool by_node = spread.topology_key == known::kHostname;
  const NodeSet counted = spread_nodes(overlay.nodes(), *pod.spec, spread, required_keys);
  std::vector<int32_t> counts(by_node ? overlay.nodes().id_limit() : topology.domains().size());
  const NodeSet labelled = counted & topology.labelled();
  for (const PodGroup* group : spread_groups(overlay, spread, pod.meta)) {
    overlay.for_each_member(*group, [&](Placement member) {
      if (by_node) {
        ++counts[member.node];
      } else if (labelled.contains(member.node)) {
        ++counts[topology.domain_of(member.node)];
      }
    });
  }
  const int64_t domains = by_node ? std::ssize(scored) : count_domains(topology, scored_set);
  const double weight = std::log(static_cast<double>(domains + 2));
  const double allowance = spread.max_skew - 1;
  for (size_t at = 0; at < scored.size(); ++at) {
    const Topology::DomainId domain = topology.domain_of(scored[at]);
    if (domain != Topology::kNone)
      crowding[at] += counts[by_node ? scored[at] : domain] * weight + allowance;
  }
}

/// Go's math.Round, for a number that is not negative.
int64_t rounded(double number) {
  const auto whole = static_cast<int64_t>(number);
  return whole + (number - static_cast<double>(whole) >= 0.5 ? 1 : 0);
}

}  // namespace

Scores score_pod_topology_spread(const ClusterOverlay& overlay, const Pod& pod,
                                 const Feasible& nodes) {
  const std::vector<Spread> defaults = default_spreads(overlay, pod, false);
  std::vector<const Spread*> spreads = spreads_of(*pod.spec, false);
  // Only the system's defaults score a node that lacks one of the keys.
  std::vector<const Spread*> required_keys = spreads;
  for (const Spread& spread : defaults) spreads.push_back(&spread);
  if (overlay.profile_for(pod).default_spreads) required_keys = spreads;
  if (spreads.empty()) return {};

  NodeSet scored_set = nodes.set;
  for (const Spread* spread : required_keys)
    scored_set &= overlay.nodes().topology(spread->topology_key).labelled();
  // A node that lacks a key takes no part, and scores 0.
  const bool all_scored = scored_set.count() == std::ssize(nodes.ids);
  std::vector<NodeId> some;
  if (!all_scored)
    std::ranges::copy_if(nodes.ids, std::back_inserter(some),
                         [&](NodeId node) { return scored_set.contains(node); });
  const std::vector<NodeId>& scored = all_scored ? nodes.ids : some;
  if (scored.empty()) return {};
  std::vector<double> crowding(scored.size());
  for (const Spread* spread : spreads)
    add_crowding(overlay, pod, *spread, required_keys, scored, scored_set, crowding);

  Scores scores = transformed(crowding, rounded);
  const int64_t least = std::ranges::min(scores);
  const int64_t most = std::max<int64_t>(std::ranges::max(scores), 0);
  for (int64_t& score : scores)
    score = most == 0 ? kBestScore : percent(most + least - score, most);
  if (all_scored) return scores;
  Scores with_others(nodes.ids.size());
  for (size_t at = 0, next = 0; at < with_others.size(); ++at)
    with_others[at] = scored_set.contains(nodes.ids[at]) ? scores[next++] : 0;
  return with_others;
}

}  // namespace schedlint::schedule
