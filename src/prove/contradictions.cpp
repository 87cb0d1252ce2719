
#include "model/collections.h"
#include "model/value_set.h"
#include "prove/constraints.h"

namespace schedlint::prove {
namespace {

/// A key on which `nodeSelector` and this term cannot be met together. It is empty for a term that
/// says nothing, and so matches no node.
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

// Sound because a node must meet one term, and each term asks the impossible of one label.
std::optional<Obstacle> node_contradiction(const PodSpec& spec) {
  if (!spec.node_terms || spec.node_terms->empty()) return std::nullopt;
  std::optional<Symbol> first;
  for (const NodeTerm& term : *spec.node_terms) {
    const std::optional<Symbol> key = impossible_key(spec.node_selector, term);
    if (!key) return std::nullopt;
    if (!first) first = key;
  }
  return Obstacle{cause::ContradictoryNodeRules{first.value_or(Symbol())}};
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
std::optional<Obstacle> pod_contradiction(const Pod& pod, const facts::PodRange& range) {
  const PodTerms& terms = pod.spec->terms;
  std::vector<Requirement> premises;
  for (const PodTerm& term : terms.affinity) {
    if (!term.selector || facts::tells_replicas_apart(term.selector)) return std::nullopt;
    append(premises, term.selector->requirements);
  }
  for (size_t at = 0; at < terms.anti_affinity.size(); ++at) {
    const PodTerm& anti = terms.anti_affinity[at];
    if (anti.selector && !facts::tells_replicas_apart(anti.selector) &&
        contains(terms.affinity, anti.topology_key, &PodTerm::topology_key) &&
        std::ranges::any_of(
            terms.affinity,
            [&](auto& term) { return namespaces_within(term, anti, pod.meta.ns); }) &&
        std::ranges::all_of(anti.selector->requirements,
                            [&](auto& one) { return implies(premises, one); })) {
      // Without the namespace's labels, a selector on them is taken to match.
      const bool may_be_first = std::ranges::all_of(terms.affinity, [&](const PodTerm& term) {
        const bool sees_own_namespace = term.own_namespace_only() || term.namespace_selector ||
                                        contains(term.namespaces, pod.meta.ns);
        return sees_own_namespace &&
               (term.selector->matches(pod.meta.labels) || range.has_open_label_in(*term.selector));
      });
      return Obstacle{.cause = cause::ContradictoryPodAffinity{at, anti.topology_key},
                      .ceiling = may_be_first ? 1 : 0};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Obstacle> contradiction(const Pod& pod, const facts::PodRange& range) {
  if (std::optional<Obstacle> found = node_contradiction(*pod.spec)) return found;
  // The kubelet checks node rules, but not a pod's neighbours.
  return pod.node_name.empty() ? pod_contradiction(pod, range) : std::nullopt;
}

}  // namespace schedlint::prove
