// Mirrors pkg/scheduler/framework/plugins/nodeaffinity/node_affinity.go.

#include "schedule/plugins.h"
#include "schedule/predicates.h"
#include "schedule/score.h"

namespace schedlint::schedule {
namespace {

NodeSet nodes_named(const NodeIndex& nodes, const std::vector<Symbol>& names) {
  NodeSet found;
  for (const Symbol& name : names) {
    if (const std::optional<NodeId> node = nodes.find(name)) found.insert(*node);
  }
  return found;
}

/// The names that the terms allow, if each of them names its nodes.
std::optional<std::vector<Symbol>> allowed_names(const std::vector<NodeTerm>& terms) {
  std::vector<Symbol> all;
  for (const NodeTerm& term : terms) {
    std::optional<std::vector<Symbol>> names;
    for (const Requirement& field : term.fields) {
      if (field.op != Operator::In) continue;
      if (!names) names = field.values;
      std::erase_if(*names, [&](const Symbol& name) { return !field.accepts(&name); });
    }
    if (!names) return std::nullopt;
    append(all, *names);
  }
  return all;
}

Cause explain_node_affinity(const ClusterOverlay& overlay, const Pod& pod, const NodeSet& nodes) {
  const bool selects_some = overlay.profile_for(pod).added_node_terms &&
                            selected_nodes(overlay.nodes(), *pod.spec).meets(nodes);
  return selects_some ? Cause(cause::ExcludedByProfile{}) : cause::NoMatchingNode{};
}

Prepared prepare_node_affinity(const ClusterOverlay& overlay, const Pod& pod) {
  const PodSpec& spec = *pod.spec;
  const auto& added = overlay.profile_for(pod).added_node_terms;
  if (!spec.node_terms && spec.node_selector.empty() && !added) return {};
  NodeSet enforced = added ? nodes_matching_any(overlay.nodes(), *added) : overlay.nodes().all();
  NodeSet passing = selected_nodes(overlay.nodes(), spec) & enforced;
  auto reason = [by_profile = std::move(enforced)](NodeId node) {
    return by_profile.contains(node) ? "node(s) didn't match Pod's node affinity/selector"
                                     : "node(s) didn't match scheduler-enforced node affinity";
  };
  Prepared prepared{std::make_unique<FixedFilter>(std::move(passing), std::move(reason))};
  if (const auto names = spec.node_terms ? allowed_names(*spec.node_terms) : std::nullopt) {
    if (names->empty()) return {.refusal = "pod affinity terms conflict"};
    prepared.only_nodes = nodes_named(overlay.nodes(), *names);
  }
  return prepared;
}

}  // namespace

NodeSet nodes_matching(const NodeIndex& nodes, const NodeTerm& term) {
  if (term.empty()) return {};
  NodeSet found = nodes.matching(term.expressions);
  for (const Requirement& field : term.fields) {
    const NodeSet named = nodes_named(nodes, field.values);
    found = field.op == Operator::In ? found & named : found - named;
  }
  return found;
}

NodeSet nodes_matching_any(const NodeIndex& nodes, const std::vector<NodeTerm>& terms) {
  NodeSet found;
  for (const NodeTerm& term : terms) found |= nodes_matching(nodes, term);
  return found;
}

NodeSet selected_nodes(const NodeIndex& nodes, const PodSpec& spec) {
  NodeSet found = spec.node_terms ? nodes_matching_any(nodes, *spec.node_terms) : nodes.all();
  for (const auto& [key, value] : spec.node_selector)
    found &= nodes.topology(key).nodes_with(value);
  return found;
}

Scores score_node_affinity(const ClusterOverlay& overlay, const Pod& pod,
                           const Feasible& feasible) {
  const std::vector<NodeId>& nodes = feasible.ids;
  std::vector<NodePreference> preferences = overlay.profile_for(pod).added_node_preferences;
  append(preferences, pod.spec->node_preferences);
  if (preferences.empty()) return {};
  Scores scores(nodes.size());
  for (const NodePreference& preference : preferences) {
    add_where(scores, nodes, nodes_matching(overlay.nodes(), preference.term), preference.weight);
  }
  scale_to_best(scores);
  return scores;
}

const Plugin kNodeAffinity{
    .prepare = prepare_node_affinity, .explain = explain_node_affinity, .blame_rank = 10};

}  // namespace schedlint::schedule
