#include <cmath>

#include "model/well_known.h"
#include "schedule/predicates.h"
#include "schedule/score.h"

namespace schedlint::schedule {
namespace {

/// A pod with no constraints is spread softly from its Services' and its controller's other pods.
std::vector<Spread> default_spreads(const Trial& trial, const Pod& pod) {
  Selector peers = pod.siblings ? *pod.siblings : Selector();
  for (const Service* service : trial.objects().list<Service>(pod.meta.ns)) {
    if (service->selector.matches(pod.meta.labels)) {
      append(peers.requirements, service->selector.requirements);
    }
  }
  if (peers.requirements.empty()) return {};
  return {{.topology_key = known::kHostname, .selector = peers, .max_skew = 3, .hard = false},
          {.topology_key = known::kZone, .selector = peers, .max_skew = 5, .hard = false}};
}

/// Nodes without the key count as one more domain.
int64_t count_domains(const Topology& topology, const NodeSet& nodes) {
  return std::ranges::count_if(topology.domains(),
                               [&](const auto& domain) { return domain.nodes.meets(nodes); }) +
         ((nodes - topology.labelled()).empty() ? 0 : 1);
}

void add_crowding(const Trial& trial, const Pod& pod, const Spread& spread,
                  const std::vector<const Spread*>& required_keys, const NodeSet& scored,
                  std::vector<double>& crowding) {
  const Topology& topology = trial.nodes().topology(spread.topology_key);
  const bool by_node = spread.topology_key == known::kHostname;
  const NodeSet counted = spread_nodes(trial.nodes(), *pod.spec, spread, required_keys);
  DomainCounts in_domain(topology);
  std::vector<int32_t> on_node(by_node ? crowding.size() : 0);
  for (const Placement member : spread_members(trial, spread, pod.meta)) {
    if (by_node) {
      ++on_node[member.node];
    } else if (counted.contains(member.node)) {
      in_domain.add(member.node, 1);
    }
  }
  const int64_t domains = by_node ? scored.count() : count_domains(topology, scored);
  const double weight = std::log(static_cast<double>(domains + 2));
  for (const NodeId node : scored& topology.labelled()) {
    const int64_t count = by_node ? on_node[node] : in_domain.at(node);
    crowding[node] += static_cast<double>(count) * weight + (spread.max_skew - 1);
  }
}

}  // namespace

Scores score_pod_topology_spread(const Trial& trial, const Pod& pod,
                                 const std::vector<NodeId>& nodes) {
  const std::vector<const Spread*> required_keys = spreads_of(*pod.spec, false);
  const std::vector<Spread> defaults =
      pod.spec->spreads.empty() ? default_spreads(trial, pod) : std::vector<Spread>();
  std::vector<const Spread*> spreads = required_keys;
  for (const Spread& spread : defaults) spreads.push_back(&spread);
  if (spreads.empty()) return {};

  NodeSet scored;
  for (const NodeId node : nodes) scored.insert(node);
  for (const Spread* spread : required_keys) {
    scored &= trial.nodes().topology(spread->topology_key).labelled();
  }
  std::vector<double> crowding(trial.nodes().id_limit());
  for (const Spread* spread : spreads) {
    add_crowding(trial, pod, *spread, required_keys, scored, crowding);
  }

  Scores scores(nodes.size());
  int64_t least = kUnlimited;
  int64_t most = 0;
  for (size_t at = 0; at < nodes.size(); ++at) {
    if (!scored.contains(nodes[at])) continue;
    scores[at] = std::llround(crowding[nodes[at]]);
    least = std::min(least, scores[at]);
    most = std::max(most, scores[at]);
  }
  for (size_t at = 0; at < nodes.size(); ++at) {
    if (!scored.contains(nodes[at])) continue;
    scores[at] = most == 0 ? kBestScore : kBestScore * (most + least - scores[at]) / most;
  }
  return scores;
}

}  // namespace schedlint::schedule
