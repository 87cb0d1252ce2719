// Mirrors pkg/scheduler/framework/plugins/podtopologyspread/filtering.go.

#include "model/collections.h"
#include "model/well_known.h"
#include "schedule/plugins.h"
#include "schedule/predicates.h"

namespace schedlint::schedule {
namespace {

class PodTopologySpread final : public Filter {
 public:
  PodTopologySpread(const ClusterOverlay& overlay, const Pod& pod,
                    std::vector<const Spread*> spreads, std::vector<Spread> defaults)
      : pod_(pod), defaults_(std::move(defaults)) {
    for (const Spread& spread : defaults_) spreads.push_back(&spread);
    for (const Spread* spread : spreads) {
      const Topology& topology = overlay.nodes().topology(spread->topology_key);
      Tally tally{spread, spread_nodes(overlay.nodes(), *pod.spec, *spread, spreads),
                  DomainCounts(topology)};
      tally.self = spread->selector && spread->selector->matches(pod.meta.labels) ? 1 : 0;
      // Where every labelled node counts, so does every domain, and the nodes need not be walked.
      const bool counts_all = (topology.labelled() - tally.nodes).empty();
      std::vector<uint8_t> counts(topology.domains().size());
      for (const NodeId node : counts_all ? std::vector<NodeId>() : tally.nodes.ids())
        counts[topology.domain_of(node)] = 1;
      tally.domains.reserve(counts.size());
      for (Topology::DomainId domain = 0; domain < counts.size(); ++domain) {
        if (counts_all ? topology.is_in_use(domain) : counts[domain] != 0)
          tally.domains.push_back(domain);
      }
      const bool outranks_some = overlay.has_pod_below(pod.priority());
      for (const PodGroup* group : spread_groups(overlay, *spread, pod.meta)) {
        overlay.for_each_member(*group, [&](Placement member) {
          if (tally.nodes.contains(member.node)) tally.counts.add(member.node, 1);
          may_preempt_a_member_ |= outranks_some && member.pod->priority() < pod.priority();
        });
      }
      tally.find_minimum();
      tallies_.push_back(std::move(tally));
    }
  }

  bool passes(NodeId node) const override {
    return std::ranges::all_of(tallies_, [&](const Tally& tally) { return tally.admits(node); });
  }

  void narrow(NodeSet& nodes) const override {
    for (const Tally& tally : tallies_) {
      nodes &= tally.counts.topology().labelled();
      nodes -= tally.counts.nodes_above(tally.fullest_with_room());
    }
  }

  void narrow_for_good(NodeSet& nodes) const override {
    if (!may_preempt_a_member_) narrow(nodes);
  }

  Rejection rejection(NodeId node) const override {
    const Tally& failed =
        *std::ranges::find_if(tallies_, [&](const Tally& tally) { return !tally.admits(node); });
    const std::string reason = "node(s) didn't match pod topology spread constraints";
    if (failed.counts.topology().labelled().contains(node)) return {{reason}, true};
    return {{reason + " (missing required label)"}, false};
  }

  void account(Placement placement, int64_t change) override {
    for (Tally& tally : tallies_) {
      if (tally.nodes.contains(placement.node) &&
          spread_counts(*tally.spread, pod_.meta, placement.pod->meta)) {
        tally.counts.add(placement.node, change);
        tally.find_minimum();
      }
    }
  }

 private:
  struct Tally {
    const Spread* spread;
    NodeSet nodes;
    DomainCounts counts;
    std::vector<Topology::DomainId> domains;
    int64_t self = 0;
    int64_t minimum = 0;

    void find_minimum() {
      minimum = std::ssize(domains) < spread->min_domains ? 0 : kUnlimited;
      for (const Topology::DomainId id : domains)
        minimum = std::min(minimum, counts.by_domain()[id]);
    }
    int64_t fullest_with_room() const { return minimum + spread->max_skew - self; }
    bool admits(NodeId node) const {
      return counts.topology().labelled().contains(node) && counts.at(node) <= fullest_with_room();
    }
  };

  const Pod& pod_;
  std::vector<Spread> defaults_;
  std::vector<Tally> tallies_;
  bool may_preempt_a_member_ = false;
};

Prepared prepare_pod_topology_spread(const ClusterOverlay& overlay, const Pod& pod) {
  const std::vector<const Spread*> hard = spreads_of(*pod.spec, true);
  std::vector<Spread> defaults = default_spreads(overlay, pod, true);
  if (hard.empty() && defaults.empty()) return {};
  return {std::make_unique<PodTopologySpread>(overlay, pod, hard, std::move(defaults))};
}

/// The constraint that refuses the most of `nodes`, with its emptiest domain.
Cause explain_pod_topology_spread(const ClusterOverlay& overlay, const Pod& pod,
                                  const NodeSet& nodes) {
  const std::vector<const Spread*> hard = spreads_of(*pod.spec, true);
  if (hard.empty()) return cause::ExcludedByProfile{.by_spread = true};
  Cause tightest = cause::SpreadExceeded{};
  int64_t fewest = kUnlimited;
  for (const Spread* spread : hard) {
    const Topology& topology = overlay.nodes().topology(spread->topology_key);
    const NodeSet counted = spread_nodes(overlay.nodes(), *pod.spec, *spread, hard);
    DomainCounts counts(topology);
    for (const Placement one : spread_members(overlay, *spread, pod.meta)) {
      if (counted.contains(one.node)) counts.add(one.node, 1);
    }
    cause::SpreadExceeded evidence{static_cast<size_t>(spread - pod.spec->spreads.data())};
    if (std::ssize(topology.values_on(counted)) >= spread->min_domains) {
      const NodeId emptiest = std::ranges::min(overlay.nodes().by_name(counted), {},
                                               [&](NodeId node) { return counts.at(node); });
      evidence.pinned_domain = topology.domains()[topology.domain_of(emptiest)].value;
      evidence.minimum = counts.at(emptiest);
    }
    const int64_t open =
        (nodes - counts.nodes_above(evidence.minimum + spread->max_skew - 1)).count();
    if (open >= fewest) continue;
    fewest = open;
    tightest = std::move(evidence);
  }
  return tightest;
}

bool spreads_conflict(const Catalog& /*objects*/, const Pod& incoming, const Pod& other) {
  return std::ranges::any_of(incoming.spec->spreads, [&](const Spread& spread) {
    return spread.hard && spread_counts(spread, incoming.meta, other.meta);
  });
}

}  // namespace

// Default constraints count the other pods of the pod's Services and of its controller.
std::vector<Spread> default_spreads(const ClusterOverlay& overlay, const Pod& pod, bool hard) {
  static const std::vector<Spread> kOfSystem{
      {.topology_key = known::kHostname, .max_skew = 3, .hard = false},
      {.topology_key = known::kZone, .max_skew = 5, .hard = false}};
  if (!pod.spec->spreads.empty()) return {};
  const auto& listed = overlay.profile_for(pod).default_spreads;
  std::vector<Spread> spreads =
      filtered(listed ? *listed : kOfSystem, [&](const Spread& one) { return one.hard == hard; });
  if (spreads.empty()) return {};
  Selector peers = pod.siblings ? *pod.siblings : Selector();
  for (const Service* service : overlay.objects().selecting<Service>(pod.meta.ns, pod.meta.labels))
    append(peers.requirements, service->selector.requirements);
  if (peers.requirements.empty()) return {};
  for (Spread& spread : spreads) spread.selector = peers;
  return spreads;
}

std::vector<const Spread*> spreads_of(const PodSpec& spec, bool hard) {
  std::vector<const Spread*> found;
  for (const Spread& spread : spec.spreads) {
    if (spread.hard == hard) found.push_back(&spread);
  }
  return found;
}

NodeSet spread_nodes(const NodeIndex& nodes, const PodSpec& spec, const Spread& spread,
                     const std::vector<const Spread*>& peers) {
  NodeSet counted = spread.honors_affinity ? selected_nodes(nodes, spec) : nodes.all();
  if (spread.honors_taints) counted -= repelling_nodes(nodes, spec);
  for (const Spread* peer : peers) counted &= nodes.topology(peer->topology_key).labelled();
  return counted;
}

// Upstream counts nothing for an empty selector, although it matches every pod.
bool spread_counts(const Spread& spread, const Meta& owner, const Meta& other) {
  return spread.selector && !spread.selector->requirements.empty() && other.ns == owner.ns &&
         !other.deleting && spread.selector->matches(other.labels);
}

std::vector<const PodGroup*> spread_groups(const ClusterOverlay& overlay, const Spread& spread,
                                           const Meta& owner) {
  if (!spread.selector || spread.selector->requirements.empty()) return {};
  return filtered(overlay.groups_selected_by(*spread.selector, owner.ns),
                  [](const PodGroup* group) { return !group->sample().meta.deleting; });
}

std::vector<Placement> spread_members(const ClusterOverlay& overlay, const Spread& spread,
                                      const Meta& owner) {
  std::vector<Placement> members;
  for (const PodGroup* group : spread_groups(overlay, spread, owner))
    overlay.for_each_member(*group, [&](Placement member) { members.push_back(member); });
  return members;
}

const Plugin kPodTopologySpread{.prepare = prepare_pod_topology_spread,
                                .explain = explain_pod_topology_spread,
                                .blame_rank = 80,
                                .may_conflict = spreads_conflict};

}  // namespace schedlint::schedule
