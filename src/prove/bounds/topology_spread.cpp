#include "prove/constraints.h"
#include "schedule/node_predicates.h"

namespace schedlint::prove {
namespace {

/// The nodes whose domains and pods a constraint counts. Nothing if their labels are open.
std::optional<facts::NodeRange> counted_nodes(const facts::BestCaseCluster& best,
                                              const Spread& spread,
                                              const std::vector<const Spread*>& hard) {
  facts::NodeRange counted = spread.honors_affinity
                                 ? best.selected()
                                 : facts::NodeRange{best.nodes().all(), best.nodes().all()};
  if (spread.honors_taints) {
    const facts::NodeRange tolerated = best.tolerated();
    counted = {counted.must & tolerated.must, counted.may & tolerated.may};
  }
  for (const Spread* peer : hard) {
    const Topology* topology = best.topology(peer->topology_key);
    if (topology == nullptr) return std::nullopt;
    counted = {counted.must & topology->labelled(), counted.may & topology->labelled()};
  }
  return counted;
}

/// An upper bound on the count of the emptiest domain.
cause::SpreadExceeded highest_minimum(const Ceiling& ceiling, const Spread& spread,
                                      const facts::NodeRange& counted,
                                      const facts::SpreadMembers& members) {
  const facts::BestCaseCluster& best = ceiling.best();
  const Topology& topology = best.nodes().topology(spread.topology_key);
  bool has_few_domains = std::ssize(topology.values_on(counted.may)) < spread.min_domains;
  for (const auto& entry : best.pool_nodes())
    has_few_domains &= !counted.may.contains(entry.first) ||
                       !ceiling.is_own_domain(entry.first, spread.topology_key);
  cause::SpreadExceeded evidence{static_cast<size_t>(&spread - best.pod().spec->spreads.data()),
                                 has_few_domains ? 0 : kUnlimited};

  DomainCounts present(topology);
  for (const Placement one : members.existing) present.add(one.node, 1);
  const NodeSet steady = counted.must & best.steady_nodes();
  for (const Topology::Domain& domain : topology.domains()) {
    if (!domain.nodes.meets(steady) || domain.nodes.meets(members.contested)) continue;
    const int64_t most =
        present.at(*domain.nodes.begin()) + ceiling.sum(domain.nodes & ceiling.usable());
    if (most < evidence.minimum ||
        (most == evidence.minimum && evidence.pinned_domain > domain.value)) {
      evidence.minimum = most;
      evidence.pinned_domain = domain.value;
    }
  }
  return evidence;
}

// A pod is placed only while its domain's count stays within `maxSkew` of the minimum. Sound
// because the minimum is bounded from above, and each domain's count from below.
//
// For example, zone c is tainted, so it counts and stays at 0. With `maxSkew: 1`, zones a and b
// then take one pod each, and a third replica has no place.
void bound_by_spread(Ceiling& ceiling, const Spread& spread,
                     const std::vector<const Spread*>& hard) {
  const facts::BestCaseCluster& best = ceiling.best();
  const std::optional<facts::NodeRange> counted = counted_nodes(best, spread, hard);
  const std::optional<facts::SpreadMembers> members =
      counted ? best.spread_members(spread) : std::nullopt;
  if (!members) return;
  cause::SpreadExceeded evidence = highest_minimum(ceiling, spread, *counted, *members);
  if (evidence.minimum == kUnlimited) return;

  const Topology& topology = best.nodes().topology(spread.topology_key);
  std::map<Topology::DomainId, std::vector<Placement>> surely_counted;
  for (const Placement one : members->existing) {
    if (counted->must.contains(one.node))
      surely_counted[topology.domain_of(one.node)].push_back(one);
  }
  const bool counts_itself = schedule::spread_counts(spread, best.pod().meta, best.pod().meta);
  const int64_t most = ceiling.limit_domains(spread.topology_key, [&](NodeId node) {
    const int64_t room = evidence.minimum + spread.max_skew -
                         best.surely_there(surely_counted[topology.domain_of(node)]);
    if (counts_itself) return room;
    return room < 0 ? 0 : kUnlimited;
  });
  ceiling.offer(most, std::move(evidence));
}

void bound_by_spreads(Ceiling& ceiling) {
  const std::vector<const Spread*> hard = schedule::spreads_of(*ceiling.best().pod().spec, true);
  // One constraint's limits on nodes can hold down another's minimum, so each is taken twice.
  for (size_t round = 0; round < std::min<size_t>(hard.size(), 2); ++round) {
    for (const Spread* spread : hard) bound_by_spread(ceiling, *spread, hard);
  }
}

}  // namespace

const Constraint kTopologySpread{
    .bound = bound_by_spreads, .bound_rank = 60, .filters = {PluginId::PodTopologySpread}};

}  // namespace schedlint::prove
