#include "prove/constraints.h"

namespace schedlint::prove {
namespace {

// Sound because a domain takes no pod while one that repels it is there.
void keep_away_from_other_pods(UsableNodes& usable) {
  const facts::BestCaseCluster& best = usable.best();
  cause::RepelledByPods evidence;
  NodeSet free = usable.nodes();
  for (const auto& [key, pods] : best.repelling_pods()) {
    const Topology* topology = best.topology(key);
    for (const Placement one : pods) {
      if (topology == nullptr || !topology->labelled().contains(one.node)) continue;
      const NodeSet& domain = topology->domains()[topology->domain_of(one.node)].nodes;
      if (!domain.meets(usable.nodes()) || !best.is_lasting_other_pod(one)) continue;
      evidence.pods.push_back(one);
      free -= domain;
    }
  }
  usable.keep(free, std::move(evidence));
}

// Sound for the same reason, and because a domain takes one pod that repels its siblings. Three
// zones hold three such replicas, and no fourth while those run.
void bound_by_anti_affinity(Ceiling& ceiling) {
  const facts::BestCaseCluster& best = ceiling.best();
  const std::vector<PodTerm>& terms = best.pod().spec->terms.anti_affinity;
  std::map<Symbol, std::vector<Placement>> repelling = best.repelling_pods();
  for (const PodTerm& term : terms) repelling[term.topology_key];
  for (const auto& [key, pods] : repelling) {
    const Topology* topology = best.topology(key);
    if (topology == nullptr) continue;
    std::map<Topology::DomainId, std::vector<Placement>> by_domain;
    cause::RepelledByPods by_own_pods;
    for (const Placement one : pods) {
      by_domain[topology->domain_of(one.node)].push_back(one);
      if (best.is_current(*one.pod) || best.is_old(*one.pod)) by_own_pods.pods.push_back(one);
    }
    const auto apart = std::ranges::find_if(terms, [&, &its_key = key](const PodTerm& term) {
      return term.topology_key == its_key && best.repels_siblings(term);
    });
    const int64_t most = ceiling.limit_domains(key, [&](NodeId node) -> int64_t {
      const auto there = by_domain.find(topology->domain_of(node));
      if (there != by_domain.end() && best.surely_there(there->second) > 0) return 0;
      return apart != terms.end() ? 1 : kUnlimited;
    });
    if (apart != terms.end()) {
      ceiling.offer(most, cause::TooFewDomains{static_cast<size_t>(apart - terms.begin())});
    } else {
      ceiling.offer(most, std::move(by_own_pods));
    }
  }
}

}  // namespace

const Constraint kPodAntiAffinity{.rule_out_nodes = keep_away_from_other_pods,
                                  .bound = bound_by_anti_affinity,
                                  .bound_rank = 20,
                                  .filters = {PluginId::InterPodAffinity}};

}  // namespace schedlint::prove
