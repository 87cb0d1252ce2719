#include "schedule/predicates.h"

namespace schedlint::schedule {
namespace {

/// The empty name stands for all, where looking in each would take longer.
std::vector<Symbol> namespaces_to_search(const ClusterOverlay& overlay, const PodTerm& term,
                                         const Meta& owner) {
  if (term.own_namespace_only()) return {owner.ns};
  std::optional<std::vector<Symbol>> names =
      term.namespace_selector
          ? overlay.objects().namespaces_near(*term.namespace_selector,
                                              overlay.count_candidates(*term.selector))
          : std::vector<Symbol>();
  if (!names) return {Symbol()};
  append(*names, term.namespaces);
  sort_unique(*names);
  std::erase(*names, Symbol());
  return *names;
}

}  // namespace

bool term_matches(const Catalog& objects, const PodTerm& term, const Meta& owner,
                  const Meta& target) {
  if (!term.selector || !term.selector->matches(target.labels)) return false;
  if (term.own_namespace_only()) return owner.ns == target.ns;
  return contains(term.namespaces, target.ns) ||
         (term.namespace_selector &&
          objects.namespace_matches(*term.namespace_selector, target.ns));
}

// From 1.34 the incoming pod's namespace selector is also tried against no labels at all, so one
// that only excludes matches every namespace.
bool own_term_matches(const Catalog& objects, const PodTerm& term, const Meta& owner,
                      const Meta& target) {
  if (term.namespace_selector && term.namespace_selector->matches({})) {
    return term.selector && term.selector->matches(target.labels);
  }
  return term_matches(objects, term, owner, target);
}

std::vector<const PodGroup*> groups_matching(const ClusterOverlay& overlay, const PodTerm& term,
                                             const Meta& owner) {
  if (!term.selector) return {};
  std::vector<const PodGroup*> groups;
  for (const Symbol& ns : namespaces_to_search(overlay, term, owner))
    append(groups, overlay.groups_selected_by(*term.selector, ns));
  if (!term.namespace_selector) return groups;
  std::erase_if(groups, [&](const PodGroup* group) {
    return !own_term_matches(overlay.objects(), term, owner, group->sample().meta);
  });
  return groups;
}

bool is_affinity_target(const Catalog& objects, const Pod& pod, const Meta& target) {
  const std::vector<PodTerm>& terms = pod.spec->terms.affinity;
  return !terms.empty() && std::ranges::all_of(terms, [&](const PodTerm& term) {
    return own_term_matches(objects, term, pod.meta, target);
  });
}

std::vector<Placement> affinity_targets(const ClusterOverlay& overlay, const Pod& pod) {
  std::vector<Placement> targets;
  if (pod.spec->terms.affinity.empty()) return targets;
  for (const PodGroup* group :
       groups_matching(overlay, pod.spec->terms.affinity.front(), pod.meta)) {
    if (!is_affinity_target(overlay.objects(), pod, group->sample().meta)) continue;
    overlay.for_each_member(*group, [&](Placement member) { targets.push_back(member); });
  }
  return targets;
}

bool shows_affinity_targets(const ClusterOverlay& overlay, const Pod& pod) {
  const auto shows_pods = [&](const Symbol& ns) { return overlay.shows(Kind::Pod, ns); };
  return std::ranges::all_of(pod.spec->terms.affinity, [&](const PodTerm& term) {
    if (term.own_namespace_only()) return shows_pods(pod.meta.ns);
    return std::ranges::all_of(term.namespaces, shows_pods) &&
           (!term.namespace_selector || (shows_pods({}) && overlay.shows(Kind::Namespace)));
  });
}

bool repels(const Catalog& objects, const Pod& from, const Pod& to) {
  return std::ranges::any_of(from.spec->terms.anti_affinity, [&](const PodTerm& term) {
    return own_term_matches(objects, term, from.meta, to.meta);
  });
}

void for_each_repelling_group(
    const ClusterOverlay& overlay, const Pod& pod,
    const std::function<void(const PodGroup&, const PodTerm&, bool own_term)>& visit) {
  for (const PodTerm& term : pod.spec->terms.anti_affinity) {
    for (const PodGroup* group : groups_matching(overlay, term, pod.meta))
      visit(*group, term, true);
  }
  for (const PodGroup* group : overlay.groups_watching(pod.meta)) {
    const Pod& other = group->sample();
    for (const PodTerm& term : other.spec->terms.anti_affinity) {
      if (term_matches(overlay.objects(), term, other.meta, pod.meta)) visit(*group, term, false);
    }
  }
}

void for_each_repulsion(const ClusterOverlay& overlay, const Pod& pod,
                        const std::function<void(const Repulsion&)>& visit) {
  for_each_repelling_group(overlay, pod, [&](const PodGroup& group, const PodTerm& term, bool own) {
    overlay.for_each_member(group, [&](Placement member) { visit({member, &term, own}); });
  });
}

}  // namespace schedlint::schedule
