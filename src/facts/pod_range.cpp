#include "facts/pod_range.h"

#include <utility>

#include <concepts>
#include <type_traits>
#include "model/collections.h"
#include "model/footprint.h"
#include "model/pod_fields.h"

namespace schedlint::facts {
namespace {

/// What two values share. One constraint's key decides which nodes the others count, so spreads
/// stay or go together, as do the terms of an affinity.
template <typename T>
void keep_common(T& value, const T& other) {
  if (value != other) value = T();
}

template <typename T>
void keep_common_entries(std::vector<T>& list, const std::vector<T>& other) {
  std::erase_if(list, [&](const T& one) { return !contains(other, one); });
}

/// An amount that either lacks counts as none.
template <typename T>
void keep_common(SymbolMap<T>& map, const SymbolMap<T>& other) {
  for (const auto& [key, value] : SymbolMap<T>(map)) {
    const T* theirs = other.find(key);
    if (theirs != nullptr && std::is_same_v<T, Quantity>) {
      map[key] = std::min(value, *theirs);
    } else if (theirs == nullptr || *theirs != value) {
      map.erase(key);
    }
  }
}

template <typename T>
  requires requires(T entry) { entry.name; }
void keep_common(std::vector<T>& list, const std::vector<T>& others) {
  std::erase_if(list, [&](const T& one) { return !contains(others, one.name, &T::name); });
  if constexpr (std::is_same_v<T, PodResourceClaim>) keep_common_entries(list, others);
  if constexpr (std::is_same_v<T, Container>) {
    for (Container& container : list) {
      const Container& other = *std::ranges::find(others, container.name, &Container::name);
      keep_common(container.resources.requests, other.resources.requests);
      keep_common(container.resources.limits, other.resources.limits);
      keep_common_entries(container.ports, other.ports);
    }
  }
}

/// Each term keeps what both ask. One that is left with nothing would allow every node.
void keep_common(std::optional<std::vector<NodeTerm>>& terms,
                 const std::optional<std::vector<NodeTerm>>& others) {
  if (terms == others) return;
  bool allows_all = !terms || !others || terms->size() != others->size();
  for (size_t index = 0; terms && others && !allows_all && index < terms->size(); ++index) {
    NodeTerm& term = (*terms)[index];
    keep_common_entries(term.expressions, (*others)[index].expressions);
    keep_common_entries(term.fields, (*others)[index].fields);
    allows_all = term.empty();
  }
  if (allows_all) terms.reset();
}

/// False for a type whose values cannot be combined.
template <typename T>
bool take_more(T& value, const T& other) {
  return value == other;
}
template <std::integral T>
bool take_more(std::optional<T>& value, const std::optional<T>& other) {
  value = std::max(value, other);
  return true;
}
bool take_more(std::vector<Toleration>& tolerations, const std::vector<Toleration>& others) {
  for (const Toleration& one : others) append_unique(tolerations, one);
  return true;
}

/// With the priority and the policy that an unset one may stand for.
PodTemplate at_highest_priority(const Pod& pod) {
  PodTemplate shown{pod.meta.labels, *pod.spec, pod.volumes, pod.node_name};
  shown.spec.priority = highest_priority(*pod.spec);
  shown.spec.preempts = pod.may_preempt();
  return shown;
}

/// A required node affinity whose one term is empty matches no node.
void select_no_node(PodSpec& spec) { spec.node_terms = std::vector<NodeTerm>(1); }

}  // namespace

int32_t highest_priority(const PodSpec& spec) {
  return spec.priority.value_or(spec.priority_class.empty() ? 0
                                                            : std::numeric_limits<int32_t>::max());
}

int32_t priority_to_preempt(const Pod& pod) {
  return pod.may_preempt() ? highest_priority(*pod.spec) : std::numeric_limits<int32_t>::min();
}

PodRange::PodRange(const Pod& likely)
    : likely_(likely.spec), widest_(at_highest_priority(likely)), strictest_(*likely.spec) {}

void PodRange::include(const Pod& other) {
  is_exact_ = false;
  const PodTemplate pod = at_highest_priority(other);
  for_each_pod_field([&](const auto& field) {
    auto& widest = field.in(widest_);
    if (field.helps == Helps::Less) keep_common(widest, field.in(pod));
    if (field.helps == Helps::More) is_unbounded_ |= !take_more(widest, field.in(pod));
    if (field.helps == Helps::Unknown) is_unbounded_ |= widest != field.in(pod);
  });
  narrow_node_rules(pod.spec);
  for (const Labels* labels : {&std::as_const(widest_.labels), &pod.labels}) {
    for (const auto& [key, value] : *labels) {
      if (!widest_.labels.contains(key) || !pod.labels.contains(key))
        append_unique(open_labels_.keys, key);
    }
  }
}

void PodRange::include_any_node_rules() {
  widest_.spec.tolerations.push_back({.any_value = true});
  include_fewer_nodes();
}

void PodRange::narrow_node_rules(const PodSpec& other) {
  keep_common_entries(strictest_.tolerations, other.tolerations);
  if (!strictest_.node_terms) strictest_.node_terms = other.node_terms;
  if (other.node_terms && other.node_terms != strictest_.node_terms) select_no_node(strictest_);
  for (const auto& [key, value] : other.node_selector) {
    strictest_.node_selector.set_if_absent(key, value);
    if (strictest_.node_selector.get(key) != value) select_no_node(strictest_);
  }
}

void PodRange::include_fewer_nodes() {
  is_exact_ = false;
  select_no_node(strictest_);
}

void PodRange::include_labels(const OpenLabels& labels) {
  append(open_labels_.keys, labels.keys);
  open_labels_.may_gain_any |= labels.may_gain_any;
}

PodPtr PodRange::most_favourable(const PodPtr& pod) const {
  if (is_exact_) return pod;
  // These differ from pod to pod, through `matchLabelKeys` and a DaemonSet's choice of node.
  PodSpec spec = widest_.spec;
  if (!spec.terms.affinity.empty()) spec.terms.affinity = pod->spec->terms.affinity;
  if (!spec.terms.anti_affinity.empty()) spec.terms.anti_affinity = pod->spec->terms.anti_affinity;
  if (!spec.spreads.empty()) spec.spreads = pod->spec->spreads;
  if (pod->spec->node_terms != likely_->node_terms) spec.node_terms = pod->spec->node_terms;

  Pod favourable = *pod;
  keep_common(favourable.volumes, widest_.volumes);
  return with_spec(std::move(favourable), std::move(spec));
}

}  // namespace schedlint::facts
