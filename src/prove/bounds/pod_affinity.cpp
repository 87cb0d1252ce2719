#include "prove/constraints.h"

namespace schedlint::prove {
namespace {

// Sound because the pod needs a target in its domain, and these are all the nodes that can have
// one.
void keep_near_targets(UsableNodes& usable) {
  const facts::BestCaseCluster& best = usable.best();
  const std::optional<facts::AffinityTargets> targets = best.affinity_targets();
  if (!targets || targets->may_be_first) return;
  const std::vector<PodTerm>& terms = best.pod().spec->terms.affinity;
  for (size_t at = 0; at < terms.size(); ++at) {
    if (const Topology* topology = best.topology(terms[at].topology_key))
      usable.keep(topology->around(targets->nodes), cause::NoAffinityTarget{at, targets->existing});
  }
}

void bound_by_affinity(Ceiling& ceiling) {
  const facts::BestCaseCluster& best = ceiling.best();
  const std::optional<facts::AffinityTargets> targets = best.affinity_targets();
  if (!targets) return;
  const PodTerms& terms = best.pod().spec->terms;
  for (size_t at = 0; at < terms.affinity.size(); ++at) {
    const Symbol& key = terms.affinity[at].topology_key;
    const cause::NoAffinityTarget evidence{at, targets->existing, true};
    // Sound because with no other target, every pod after the first must join the first's domain.
    if (targets->may_be_first && targets->existing.empty() && targets->arriving == 0)
      ceiling.offer(ceiling.largest_domain(key), evidence);
    // Sound because each pod needs a domain of its own, and so a target of its own.
    const bool one_per_domain = std::ranges::any_of(terms.anti_affinity, [&](const PodTerm& term) {
      return term.topology_key == key && best.repels_siblings(term);
    });
    if (!targets->may_be_first && one_per_domain)
      ceiling.offer(std::ssize(targets->existing) + targets->arriving, evidence);
  }
}

}  // namespace

const Constraint kPodAffinity{.rule_out_nodes = keep_near_targets,
                              .bound = bound_by_affinity,
                              .bound_rank = 50,
                              .filters = {PluginId::InterPodAffinity}};

}  // namespace schedlint::prove
