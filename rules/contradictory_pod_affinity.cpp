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
        "The pod needs certain pods in its domain, and refuses those same pods there. A pod that "
        "matches its own affinity can still be the first, and then the only one.",
    .fix =
        "Give the two terms different selectors or topology keys, such as the same zone but "
        "different hosts.",
    .limits =
        "It is a warning where no pod is wanted. A pod with `nodeName` is not held to either term.",
    .check = on_failure<cause::ContradictoryPodAffinity, check_contradictory_pod_affinity>,
};

}  // namespace schedlint::rules
