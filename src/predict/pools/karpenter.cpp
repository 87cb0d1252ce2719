// Mirrors pkg/controllers/provisioning of kubernetes-sigs/karpenter, release 1.13.

#include "predict/pools/karpenter.h"

#include "model/collections.h"
#include "model/text.h"
#include "model/value_set.h"
#include "model/well_known.h"
#include "schedule/node_predicates.h"
#include "schedule/predicates.h"
#include "vendors/vendors.h"

namespace schedlint::predict {
namespace {

bool names_key(const NodePool& pool, const Symbol& key) {
  return contains(pool.requirements, key, &Requirement::key);
}

bool is_restricted(const NodePool& pool, const Symbol& key) {
  const std::string_view domain = split(key.view(), "/").front();
  return key == known::kHostname ||
         ((domain == "karpenter.sh" ||
           (pool.node_class_group == domain && !names_key(pool, key))) &&
          !vendors::is_well_known_to_karpenter(pool.node_class_group, key));
}

std::optional<PoolRefusal> skip_for_node_rules(const NodePool& pool, const PodSpec& spec) {
  const auto selects = [](const Symbol& key, FieldPath field) {
    return PoolRefusal{"Karpenter skips a pod that selects on " + quote(key), std::move(field)};
  };
  for (const auto& [key, value] : spec.node_selector) {
    if (is_restricted(pool, key)) return selects(key, {"nodeSelector", key.view()});
  }
  const FieldPath affinity{"affinity", "nodeAffinity"};
  const std::vector<NodeTerm> terms = spec.node_terms.value_or(std::vector<NodeTerm>(1));
  for (const NodeTerm& term : terms) {
    if (!term.fields.empty()) return selects(known::kNodeNameField, affinity);
    for (const Requirement& one : term.expressions) {
      if (is_restricted(pool, one.key)) return selects(one.key, affinity);
    }
  }
  if (contains(terms.front().expressions,
               Requirement{known::kKarpenterPool, Operator::DoesNotExist}))
    return PoolRefusal{"Karpenter skips a pod whose first term keeps off its nodes", affinity};
  return std::nullopt;
}

/// The values of a key that Karpenter's pools list, even if they have no node.
std::vector<Symbol> pool_domains(const AppliedState& state, const Symbol& key,
                                 const PodSpec* tolerating) {
  std::vector<Symbol> domains;
  for (const NodePool* pool : state.pools()) {
    const bool repels =
        tolerating != nullptr && std::ranges::any_of(pool->taints, [&](const Taint& taint) {
          return !tolerates(tolerating->tolerations, taint);
        });
    if (pool->is_karpenter && pool->ready && !repels)
      append(domains, ValueSet(key, pool->requirements).listed().value_or(std::vector<Symbol>()));
  }
  return domains;
}

/// A domain that only an empty pool has still holds a spread's minimum at 0.
std::optional<PoolRefusal> skew_towards_empty_pool(const AppliedState& state,
                                                   const ClusterOverlay& overlay, const Pod& pod,
                                                   const Spread& spread, const PoolNode& node) {
  const Symbol& key = spread.topology_key;
  if (key == known::kHostname) return std::nullopt;
  SymbolMap<int64_t> counts;
  for (const Placement one : schedule::spread_members(overlay, spread, pod.meta))
    ++counts[overlay.nodes()[one.node].meta.labels.get(key)];
  const int64_t own = schedule::spread_counts(spread, pod.meta, pod.meta) ? 1 : 0;
  if (counts.get(node.labels.get(key)) + own <= spread.max_skew) return std::nullopt;
  for (const Symbol& domain :
       pool_domains(state, key, spread.honors_taints ? pod.spec.get() : nullptr)) {
    const bool is_selected = std::ranges::any_of(
        node_alternatives(*pod.spec),
        [&](const auto& wanted) { return ValueSet(key, wanted).allows(&domain); });
    if (is_selected && !counts.contains(domain))
      return PoolRefusal{
          fmt::format("Karpenter's spread also counts {}={}, which a pool lists and no pod is in",
                      key, domain),
          {"topologySpreadConstraints"}};
  }
  return std::nullopt;
}

/// How many values of a key are left to choose from; nothing if they cannot be counted.
std::optional<size_t> values_left(const Symbol& key, const PoolNode& node,
                                  const std::vector<Machine>& machines) {
  std::vector<Symbol> values;
  for (const Machine& machine : machines) append_unique(values, machine.labels.get(key));
  if (!contains(values, Symbol())) return values.size();
  const auto listed = ValueSet(key, node.requirements).listed();
  return listed ? std::optional(listed->size()) : std::nullopt;
}

}  // namespace

std::optional<PoolRefusal> karpenter_skips(const AppliedState& state, const NodeIndex& nodes,
                                           const NodePool& pool, const Pod& pod) {
  const PodSpec& spec = *pod.spec;
  if (auto refusal = skip_for_node_rules(pool, spec)) return refusal;
  std::vector<std::pair<Symbol, FieldPath>> keys;
  keys.reserve(spec.terms.affinity.size() + spec.terms.anti_affinity.size() + spec.spreads.size());
  for (const PodTerm& term : spec.terms.affinity)
    keys.push_back({term.topology_key, {"affinity", "podAffinity"}});
  for (const PodTerm& term : spec.terms.anti_affinity)
    keys.push_back({term.topology_key, {"affinity", "podAntiAffinity"}});
  for (const Spread* spread : schedule::spreads_of(spec, true))
    keys.push_back({spread->topology_key, {"topologySpreadConstraints"}});
  for (const auto& [key, field] : keys) {
    if (key != known::kHostname && nodes.topology(key).labelled().empty() &&
        !vendors::is_well_known_to_karpenter(pool.node_class_group, key) &&
        pool_domains(state, key, nullptr).empty())
      return PoolRefusal{"Karpenter knows no value of the topology key " + quote(key), field};
  }
  return std::nullopt;
}

std::optional<PoolRefusal> karpenter_refuses(const AppliedState& state,
                                             const ClusterOverlay& overlay, const NodePool& pool,
                                             const Pod& pod, const PoolNode& node,
                                             const std::vector<Machine>& machines) {
  for (const auto& [key, least] : pool.min_values) {
    const std::optional<size_t> left = values_left(key, node, machines);
    if (left && std::cmp_less(*left, least))
      return PoolRefusal{fmt::format("its `minValues` wants {} values of {}, and the pod leaves {}",
                                     least, quote(key), *left),
                         {pod.spec->node_terms ? "affinity" : "nodeSelector"}};
  }
  for (const Spread* spread : schedule::spreads_of(*pod.spec, true)) {
    if (auto refusal = skew_towards_empty_pool(state, overlay, pod, *spread, node)) return refusal;
  }
  return std::nullopt;
}

bool karpenter_counts_daemon(const NodePool& pool, const PodTemplate& daemon) {
  const auto could_match = [&](std::vector<Requirement> wanted) {
    for (Requirement& one : wanted) one.key = vendors::canonical_label(one.key);
    std::vector<Requirement> all = pool.requirements;
    append(all, wanted);
    return std::ranges::all_of(wanted, [&](const Requirement& one) {
      const bool is_carried = names_key(pool, one.key) ||
                              vendors::is_well_known_to_karpenter(pool.node_class_group, one.key);
      return is_carried ? !ValueSet(one.key, all).is_impossible() : one.accepts(nullptr);
    });
  };
  return daemon.node_name.empty() &&
         std::ranges::any_of(node_alternatives(daemon.spec), could_match) &&
         std::ranges::all_of(pool.taints, [&](const Taint& taint) {
           return !taint.blocks_scheduling() || tolerates(daemon.spec.tolerations, taint);
         });
}

}  // namespace schedlint::predict
