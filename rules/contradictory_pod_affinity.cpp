#include "rules/fields.h"
#include "rules/remedies.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_contradictory_pod_affinity(const Subject& subject, const Failure& failure,
                                      Report& report) {
  const auto& why = failure.obstacle.as<cause::ContradictoryPodAffinity>();
  const std::vector<PodTerm>& terms = failure.pod->spec->terms.affinity;
  const auto near = std::ranges::find(terms, why.topology_key, &PodTerm::topology_key);
  const FieldPath need = affinity_path(static_cast<size_t>(near - terms.begin()));
  Remedy without_need = make_preferred(subject, need);
  without_need.ties_with_previous = true;
  report
      .fail(subject, fmt::format("it both needs and refuses the same pods in its {}",
                                 quote(why.topology_key)))
      .at(anti_affinity_path(why.anti_affinity_term) / "labelSelector", "refuses them")
      .at(need / "labelSelector", "needs them")
      .help("give the terms different selectors, or a wider `topologyKey` for the affinity")
      .remedy(make_preferred(subject, anti_affinity_path(why.anti_affinity_term)))
      .remedy(without_need);
}

}  // namespace

extern const Rule kContradictoryPodAffinity{
    .id = "contradictory-pod-affinity",
    .level = Level::Error,
    .needs = Needs::Nothing,
    .summary = "Required affinity and anti-affinity cannot both hold.",
    .why =
        "The pod needs certain pods in its domain, and refuses those same pods there. If the pod "
        "matches its own affinity, the first replica still gets a node, but no other does.",
    .fix =
        "Give the two terms different selectors or topology keys, such as the same zone but "
        "different hosts.",
    .limits =
        "It is only a warning if the workload wants no pods, as with `replicas: 0`. Neither term "
        "applies to a pod with `nodeName`.",
    .check = on_failure<cause::ContradictoryPodAffinity, check_contradictory_pod_affinity>,
};

}  // namespace schedlint::rules
