#include "prove/contradictions.h"

#include "model/value_set.h"
#include "prove/scene.h"
#include "schedule/predicates.h"

namespace schedlint::prove {
namespace {

// Sound because a node must meet one term, and each term asks the impossible of one label.
std::optional<Obstacle> node_contradiction(const PodSpec& spec) {
  if (!spec.node_terms || spec.node_terms->empty()) return std::nullopt;
  std::optional<Symbol> first;
  for (const NodeTerm& term : *spec.node_terms) {
    const std::optional<Symbol> key = impossible_key(spec.node_selector, term);
    if (!key) return std::nullopt;
    if (!first) first = key;
  }
  return Obstacle{.cause = Cause::ContradictoryNodeRules, .key = first.value_or(Symbol())};
}

bool namespaces_within(const PodTerm& inner, const PodTerm& outer, const Symbol& own) {
  if (outer.namespace_selector && outer.namespace_selector->requirements.empty()) return true;
  if (inner.namespace_selector && inner.namespace_selector != outer.namespace_selector)
    return false;
  const auto listed = [&](const PodTerm& term) {
    return term.own_namespace_only() ? std::vector{own} : term.namespaces;
  };
  return std::ranges::all_of(listed(inner),
                             [&](const Symbol& ns) { return contains(listed(outer), ns); });
}

// Sound because the pod needs a target in its domain, and every possible target is a pod that it
// refuses there. A pod that is its own target may still be the first, and the only one.
std::optional<Obstacle> pod_contradiction(const Catalog& objects, const Pod& pod) {
  const PodTerms& terms = pod.spec->terms;
  std::vector<Requirement> premises;
  for (const PodTerm& term : terms.affinity) {
    if (!term.selector || tells_replicas_apart(term.selector)) return std::nullopt;
    append(premises, term.selector->requirements);
  }
  for (size_t at = 0; at < terms.anti_affinity.size(); ++at) {
    const PodTerm& anti = terms.anti_affinity[at];
    if (anti.selector && !tells_replicas_apart(anti.selector) &&
        std::ranges::count(terms.affinity, anti.topology_key, &PodTerm::topology_key) > 0 &&
        std::ranges::any_of(
            terms.affinity,
            [&](auto& term) { return namespaces_within(term, anti, pod.meta.ns); }) &&
        std::ranges::all_of(anti.selector->requirements,
                            [&](auto& one) { return implies(premises, one); })) {
      // Without the namespace's labels, a selector on them is taken to match.
      const bool may_be_first = std::ranges::all_of(terms.affinity, [&](const PodTerm& term) {
        return term.namespace_selector
                   ? term.selector->matches(pod.meta.labels)
                   : schedule::own_term_matches(objects, term, pod.meta, pod.meta);
      });
      return Obstacle{.cause = Cause::ContradictoryPodAffinity,
                      .ceiling = may_be_first ? 1 : 0,
                      .index = at,
                      .key = anti.topology_key};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Symbol> impossible_key(const Labels& node_selector, const NodeTerm& term) {
  if (term.empty()) return Symbol();
  std::vector<Requirement> labels = Selector::from(node_selector).requirements;
  append(labels, term.expressions);
  for (const Requirement& one : term.expressions) {
    if (ValueSet(one.key, labels).is_impossible()) return one.key;
  }
  for (const Requirement& one : term.fields) {
    if (ValueSet(one.key, term.fields).is_impossible()) return one.key;
  }
  return std::nullopt;
}

std::optional<Obstacle> contradiction(const Catalog& objects, const Pod& pod) {
  if (std::optional<Obstacle> found = node_contradiction(*pod.spec)) return found;
  // The kubelet checks node rules, but not a pod's neighbours.
  return pod.node_name.empty() ? pod_contradiction(objects, pod) : std::nullopt;
}

}  // namespace schedlint::prove
