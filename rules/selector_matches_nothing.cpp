#include "rules/fields.h"
#include "rules/rule.h"
#include "schedule/predicates.h"

namespace schedlint::rules {
namespace {

bool matches_any_pod(const Subject& subject, const PodTerm& term) {
  const Meta& owner = subject.pod().meta;
  const auto matches = [&](const Meta& other) {
    return schedule::own_term_matches(subject.end.objects(), term, owner, other);
  };
  return matches(owner) || !schedule::groups_matching(subject.end, term, owner).empty() ||
         std::ranges::any_of(subject.changes.arrivals(),
                             [&](const facts::Arrival& one) { return matches(one.pod->meta); });
}

bool uses_own_key(const Subject& subject, const Selector& selector) {
  return std::ranges::any_of(selector.requirements, [&](auto& one) {
    return subject.pod().meta.labels.contains(one.key);
  });
}

void check_selector_matches_nothing(const Subject& subject, Report& report) {
  const Cluster& cluster = subject.state().cluster();
  if (!subject.is_placeable() || !cluster.knows(Kind::Pod, subject.pod().meta.ns)) return;
  for (const TopologyUse& use : topology_uses(subject)) {
    if (use.sort == TopologyUse::Sort::Affinity) continue;
    const PodTerm term =
        use.term != nullptr ? *use.term : PodTerm{.selector = use.spread->selector};
    const bool counts_nothing =
        use.spread != nullptr && term.selector && term.selector->requirements.empty();
    // These are meant for other pods, which need not exist.
    const bool for_others =
        !term.mismatch_label_keys.empty() || !term.own_namespace_only() ||
        (term.selector &&
         !subject.state().suppliers().bringing(Addition::Pods, &subject.workload().meta).empty() &&
         !uses_own_key(subject, *term.selector));
    if (!counts_nothing && (for_others || matches_any_pod(subject, term))) continue;
    std::string why = "there is no `labelSelector`";
    if (term.selector)
      why = counts_nothing ? "an empty selector counts no pod"
                           : "no pod matches " + quote(term.selector->str());
    report
        .warn(fmt::format("has {} with no effect: {}",
                          use.spread != nullptr ? "a spread" : "an anti-affinity term", why))
        .at(use.path / "labelSelector")
        .help("to keep its own replicas apart, select " +
              quote(Selector::from(subject.set().pod.labels).str()));
  }
}

}  // namespace

extern const Rule kSelectorMatchesNothing{
    .id = "selector-matches-nothing",
    .level = Level::Warning,
    .summary =
        "An anti-affinity or spread selector matches neither the workload's own pods nor any "
        "other.",
    .why = "The term does nothing, so replicas that were meant to be apart can share a node.",
    .fix = "Select the template's own labels.",
    .limits =
        "It reports nothing if a custom resource in the files may create pods, unless the selector "
        "uses a label key of the pod template.",
    .check = check_selector_matches_nothing,
};

}  // namespace schedlint::rules
