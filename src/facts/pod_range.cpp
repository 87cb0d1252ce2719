#include "facts/pod_range.h"

#include <utility>

#include "model/collections.h"
#include "model/footprint.h"

namespace schedlint::facts {
namespace {

/// An amount that either lacks counts as none.
void lower_to(ResourceList& amounts, const ResourceList& other) {
  for (const auto& [name, amount] : ResourceList(amounts)) {
    if (other.contains(name)) {
      amounts[name] = std::min(amount, other.get(name));
    } else {
      amounts.erase(name);
    }
  }
}

void keep_common(std::vector<Container>& containers, const std::vector<Container>& others) {
  std::erase_if(containers, [&](const Container& one) {
    return std::ranges::count(others, one.name, &Container::name) == 0;
  });
  for (Container& container : containers) {
    const Container& other = *std::ranges::find(others, container.name, &Container::name);
    lower_to(container.resources.requests, other.resources.requests);
    lower_to(container.resources.limits, other.resources.limits);
    std::erase_if(container.ports, [&](const Port& port) { return !contains(other.ports, port); });
  }
}

template <typename T>
void keep_if_equal(T& value, const T& other) {
  if (value != other) value = T();
}

/// A required node affinity whose one term is empty matches no node.
void select_no_node(PodSpec& spec) { spec.node_terms = std::vector<NodeTerm>(1); }

}  // namespace

int32_t highest_priority(const PodSpec& spec) {
  return spec.priority.value_or(spec.priority_class.empty() ? 0
                                                            : std::numeric_limits<int32_t>::max());
}

PodRange::PodRange(const Pod& likely)
    : likely_(*likely.spec),
      widest_(likely_),
      strictest_(likely_),
      labels_(likely.meta.labels),
      node_name_(likely.node_name) {
  for (const PodVolume& volume : likely.volumes) volumes_.push_back(volume.name);
}

void PodRange::include(const Pod& other) {
  const PodSpec& spec = *other.spec;
  is_exact_ = false;
  may_bypass_scheduler_ |= other.node_name != node_name_ || spec.scheduler != likely_.scheduler;
  widen_node_rules(spec);
  widen_containers(spec);
  keep_if_equal(widest_.terms.affinity, spec.terms.affinity);
  keep_if_equal(widest_.terms.anti_affinity, spec.terms.anti_affinity);
  // One constraint's key decides which nodes the others count, so they stay or go together.
  keep_if_equal(widest_.spreads, spec.spreads);
  std::erase_if(widest_.resource_claims,
                [&](const PodResourceClaim& one) { return !contains(spec.resource_claims, one); });
  widest_.priority = std::max(highest_priority(widest_), highest_priority(spec));
  widest_.preempts = widest_.preempts.value_or(true) || spec.preempts.value_or(true);
  std::erase_if(volumes_, [&](const Symbol& name) {
    return std::ranges::count(other.volumes, name, &PodVolume::name) == 0;
  });
  for (const Labels* labels : {&std::as_const(labels_), &other.meta.labels}) {
    for (const auto& [key, value] : *labels) {
      if (!labels_.contains(key) || !other.meta.labels.contains(key))
        append_unique(open_labels_, key);
    }
  }
}

void PodRange::include_any_node_rules() {
  is_exact_ = false;
  widest_.tolerations.push_back({.any_value = true});
  select_no_node(strictest_);
}

void PodRange::widen_node_rules(const PodSpec& other) {
  for (const Toleration& one : other.tolerations) append_unique(widest_.tolerations, one);
  std::erase_if(strictest_.tolerations,
                [&](const Toleration& one) { return !contains(other.tolerations, one); });

  keep_if_equal(widest_.node_terms, other.node_terms);
  if (!strictest_.node_terms) strictest_.node_terms = other.node_terms;
  if (other.node_terms && other.node_terms != strictest_.node_terms) select_no_node(strictest_);

  for (const auto& [key, value] : Labels(widest_.node_selector)) {
    const Symbol* theirs = other.node_selector.find(key);
    if (theirs == nullptr || *theirs != value) widest_.node_selector.erase(key);
  }
  for (const auto& [key, value] : other.node_selector) {
    strictest_.node_selector.set_if_absent(key, value);
    if (strictest_.node_selector.get(key) != value) select_no_node(strictest_);
  }
}

void PodRange::widen_containers(const PodSpec& other) {
  keep_common(widest_.containers, other.containers);
  keep_common(widest_.init_containers, other.init_containers);
  // Without pod-level amounts the containers' count, and those are never more.
  keep_if_equal(widest_.resources, other.resources);
  lower_to(widest_.overhead, other.overhead);
}

bool PodRange::has_open_label_in(const Selector& selector) const {
  return std::ranges::any_of(open_labels_,
                             [&](const Symbol& key) { return selector.mentions(key); });
}

PodPtr PodRange::most_favourable(const PodPtr& pod) const {
  if (is_exact_) return pod;
  // These differ from pod to pod, through `matchLabelKeys` and a DaemonSet's choice of node.
  PodSpec spec = widest_;
  if (!spec.terms.affinity.empty()) spec.terms.affinity = pod->spec->terms.affinity;
  if (!spec.terms.anti_affinity.empty()) spec.terms.anti_affinity = pod->spec->terms.anti_affinity;
  if (!spec.spreads.empty()) spec.spreads = pod->spec->spreads;
  if (pod->spec->node_terms != likely_.node_terms) spec.node_terms = pod->spec->node_terms;

  Pod favourable = *pod;
  favourable.spec = seal(std::move(spec));
  std::erase_if(favourable.volumes,
                [&](const PodVolume& one) { return !contains(volumes_, one.name); });
  return std::make_shared<const Pod>(std::move(favourable));
}

}  // namespace schedlint::facts
