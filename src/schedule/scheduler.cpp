#include "schedule/scheduler.h"

#include <map>

#include "model/text.h"
#include "schedule/score.h"

namespace schedlint::schedule {
namespace {

struct ScorePlugin {
  std::string_view name;
  int64_t weight;
  Score* score;
};

constexpr auto kScorePlugins = std::to_array<ScorePlugin>({
    {"TaintToleration", 3, score_taint_toleration},
    {"NodeAffinity", 2, score_node_affinity},
    {"NodeResourcesFit", 1, score_node_resources_fit},
    {"PodTopologySpread", 2, score_pod_topology_spread},
    {"InterPodAffinity", 2, score_inter_pod_affinity},
    {"NodeResourcesBalancedAllocation", 1, score_balanced_allocation},
    {"ImageLocality", 1, score_image_locality},
});

NodeId best_of(const Trial& trial, const Pod& pod, const std::vector<NodeId>& nodes) {
  if (nodes.size() == 1) return nodes.front();
  Scores totals(nodes.size());
  for (const ScorePlugin& plugin : kScorePlugins) {
    const Scores scores = plugin.score(trial, pod, nodes);
    for (size_t at = 0; at < scores.size(); ++at) totals[at] += plugin.weight * scores[at];
  }
  const NodeIndex& index = trial.nodes();
  size_t best = 0;
  for (size_t at = 1; at < nodes.size(); ++at) {
    if (totals[at] > totals[best] ||
        (totals[at] == totals[best] && index.name(nodes[at]) < index.name(nodes[best]))) {
      best = at;
    }
  }
  return nodes[best];
}

/// Upstream sorts the entries as text, count and all.
template <typename ReasonsAt>
std::string tally(const NodeSet& nodes, ReasonsAt reasons_at) {
  std::map<std::string, int64_t> counts;
  for (const NodeId node : nodes) {
    for (const std::string& reason : reasons_at(node)) ++counts[reason];
  }
  std::vector<std::string> entries;
  entries.reserve(counts.size());
  for (const auto& [reason, count] : counts) entries.push_back(fmt::format("{} {}", count, reason));
  std::ranges::sort(entries);
  return fmt::format("0/{} nodes are available: {}.", nodes.count(), join(entries, ", "));
}

std::vector<std::string> reasons_at(Filters& filters, NodeId node) {
  return filters.rejection(node).value_or(Rejection()).reasons;
}

}  // namespace

std::optional<Choice> choose_node(Trial& trial, const Pod& pod) {
  Filters filters(trial, pod);
  std::vector<NodeId> feasible;
  for (const NodeId node : filters.feasible()) feasible.push_back(node);
  if (!feasible.empty()) return Choice{best_of(trial, pod, feasible)};
  return find_preemption(trial, pod, filters);
}

std::string failure_message(Trial& trial, const Pod& pod) {
  const NodeSet& nodes = trial.nodes().all();
  if (nodes.empty()) return "no nodes available to schedule pods";
  Filters filters(trial, pod);
  if (!filters.refusal().empty()) {
    // The odd ending is upstream's.
    return fmt::format("0/{} nodes are available: {}. not found", nodes.count(), filters.refusal());
  }
  const auto obstacles = [&](NodeId node) {
    return preemption_obstacles(trial, pod, filters, node);
  };
  return fmt::format(
      "{} no new claims to deallocate, preemption: {}",
      tally(nodes, [&](NodeId node) { return reasons_at(filters, node); }),
      pod.may_preempt() ? tally(nodes, obstacles) : "not eligible due to preemptionPolicy=Never.");
}

std::vector<NodeOpinion> survey_nodes(Trial& trial, const Pod& pod) {
  Filters filters(trial, pod);
  std::vector<NodeOpinion> opinions;
  std::vector<NodeId> feasible;
  std::vector<size_t> rows;
  for (const NodeId node : trial.nodes().by_name(trial.nodes().all())) {
    opinions.push_back({trial.nodes().name(node).str(), reasons_at(filters, node)});
    if (!opinions.back().feasible()) continue;
    feasible.push_back(node);
    rows.push_back(opinions.size() - 1);
  }
  if (feasible.empty()) return opinions;
  for (const ScorePlugin& plugin : kScorePlugins) {
    const Scores scores = plugin.score(trial, pod, feasible);
    for (size_t at = 0; at < rows.size(); ++at) {
      opinions[rows[at]].scores.emplace_back(plugin.name,
                                             scores.empty() ? 0 : plugin.weight * scores[at]);
    }
  }
  return opinions;
}

}  // namespace schedlint::schedule
