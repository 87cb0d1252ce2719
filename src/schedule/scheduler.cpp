// Mirrors pkg/scheduler/schedule_one.go.

#include "schedule/scheduler.h"

#include <map>

#include "model/text.h"
#include "schedule/devices/pod_claims.h"
#include "schedule/score.h"

namespace schedlint::schedule {
namespace {

struct ScorePlugin {
  PluginId id;
  Score* score;

  std::optional<Feature> needs;

  int32_t weight(const ClusterOverlay& overlay, const SchedulerProfile& profile) const {
    return !needs || overlay.has(*needs) ? profile.weight(id) : 0;
  }
};

constexpr auto kScorePlugins = std::to_array<ScorePlugin>({
    {PluginId::TaintToleration, score_taint_toleration},
    {PluginId::NodeAffinity, score_node_affinity},
    {PluginId::NodeResourcesFit, score_node_resources_fit},
    {PluginId::VolumeBinding, score_volume_binding, Feature::StorageCapacityScoring},
    {PluginId::PodTopologySpread, score_pod_topology_spread},
    {PluginId::InterPodAffinity, score_inter_pod_affinity},
    {PluginId::DynamicResources, score_dynamic_resources, Feature::DeviceScores},
    {PluginId::BalancedAllocation, score_balanced_allocation},
    {PluginId::ImageLocality, score_image_locality},
});

NodeId best_of(const ClusterOverlay& overlay, const Pod& pod, const Feasible& feasible) {
  const std::vector<NodeId>& nodes = feasible.ids;
  if (nodes.size() == 1) return nodes.front();
  std::vector<int32_t> totals(nodes.size());

  const SchedulerProfile& profile = overlay.profile_for(pod);
  for (const ScorePlugin& plugin : kScorePlugins) {
    const int32_t weight = plugin.weight(overlay, profile);
    if (weight == 0) continue;
    const Scores scores = plugin.score(overlay, pod, feasible);
    for (size_t at = 0; at < scores.size(); ++at)
      totals[at] += weight * static_cast<int32_t>(scores[at]);
  }
  int32_t highest = 0;
  for (const int32_t total : totals) highest = std::max(highest, total);
  const NodeIndex& index = overlay.nodes();
  std::optional<NodeId> best;
  for (size_t at = 0; at < nodes.size(); ++at) {
    if (totals[at] != highest) continue;
    if (!best || index.name(nodes[at]) < index.name(*best)) best = nodes[at];
  }
  return best.value();
}

using ReasonCounts = std::map<std::string, int64_t>;

template <typename ReasonsAt>
ReasonCounts tally(const NodeSet& nodes, ReasonsAt reasons_at, ReasonCounts counts = {}) {
  for (const NodeId node : nodes) {
    for (const std::string& reason : reasons_at(node)) ++counts[reason];
  }
  return counts;
}

/// Upstream sorts the entries as text, count and all.
std::string availability(const NodeSet& nodes, const ReasonCounts& counts) {
  std::vector<std::string> entries;
  entries.reserve(counts.size());
  for (const auto& [reason, count] : counts) entries.push_back(fmt::format("{} {}", count, reason));
  std::ranges::sort(entries);
  return fmt::format("0/{} nodes are available: {}.", nodes.count(), join(entries, ", "));
}

/// What DynamicResources says when no node is left. Empty if it says nothing.
std::string deallocation_note(const ClusterOverlay& overlay, const Pod& pod,
                              const Filters& filters) {
  if (!overlay.has(Feature::DynamicResourceAllocation) ||
      overlay.has(Feature::ShorterDeviceMessages) ||
      !contains(overlay.profile_for(pod).post_filters, PluginId::DynamicResources))
    return {};
  return filters.refusal().empty() && may_need_devices(overlay, *pod.spec)
             ? "still not schedulable"
             : "no new claims to deallocate";
}

}  // namespace

std::optional<Choice> choose_node(ClusterOverlay& overlay, const Pod& pod, NodeSearch& search) {
  Filters filters(overlay, pod);
  Feasible feasible{filters.search(search)};
  feasible.ids = feasible.set.ids();
  if (!feasible.ids.empty()) return Choice{best_of(overlay, pod, feasible)};
  return find_preemption(overlay, pod, filters, search);
}

std::string failure_message(ClusterOverlay& overlay, const Pod& pod) {
  const NodeSet& nodes = overlay.nodes().all();
  if (nodes.empty()) return "no nodes available to schedule pods";
  Filters filters(overlay, pod);
  if (filters.stage() != Stage::PreFilter)
    return filters.stage() == Stage::Error ? filters.refusal() : "";
  NodeSet may_be_freed;
  const auto reasons = [&](NodeId node) {
    Rejection rejection = filters.rejection(node).value_or(Rejection());
    if (rejection.preemption_may_help) may_be_freed.insert(node);
    return std::move(rejection.reasons);
  };
  const std::string heading =
      filters.refusal().empty()
          ? availability(nodes, tally(nodes, reasons))
          : fmt::format("0/{} nodes are available: {}.", nodes.count(), filters.refusal());
  // The odd ending is upstream's, from a DynamicResources that never saw the pod.
  if (filters.refuser() != nullptr && filters.refuser() != &kDynamicResources)
    return heading + " not found";
  std::vector<std::string> notes{deallocation_note(overlay, pod, filters)};
  const auto obstacles = [&](NodeId node) {
    return preemption_obstacles(overlay, pod, filters, node);
  };
  ReasonCounts hindrances;
  if (const int64_t others = (nodes - may_be_freed).count(); others > 0)
    hindrances["Preemption is not helpful for scheduling"] = others;
  if (!may_be_freed.empty() && !overlay.has_pod_below(pod.priority()))
    hindrances[std::string(kNoVictims)] = std::exchange(may_be_freed, {}).count();
  if (overlay.profile_for(pod).preempts())
    notes.push_back("preemption: " +
                    (pod.may_preempt()
                         ? availability(nodes, tally(may_be_freed, obstacles, hindrances))
                         : "not eligible due to preemptionPolicy=Never."));
  std::erase(notes, "");
  return notes.empty() ? heading : heading + " " + join(notes, ", ");
}

std::vector<NodeOpinion> survey_nodes(ClusterOverlay& overlay, const Pod& pod) {
  Filters filters(overlay, pod);
  std::vector<NodeOpinion> opinions;
  Feasible feasible;
  std::vector<size_t> rows;
  for (const NodeId node : overlay.nodes().by_name(overlay.nodes().all())) {
    opinions.push_back(
        {overlay.nodes().name(node).str(), filters.rejection(node).value_or(Rejection()).reasons});
    if (!opinions.back().feasible()) continue;
    feasible.set.insert(node);
    feasible.ids.push_back(node);
    rows.push_back(opinions.size() - 1);
  }
  if (rows.empty()) return opinions;
  for (const ScorePlugin& plugin : kScorePlugins) {
    const int32_t weight = plugin.weight(overlay, overlay.profile_for(pod));
    if (weight == 0) continue;
    const Scores scores = plugin.score(overlay, pod, feasible);
    for (size_t at = 0; at < rows.size(); ++at) {
      opinions[rows[at]].scores.emplace_back(name_of(plugin.id),
                                             scores.empty() ? 0 : weight * scores[at]);
    }
  }
  return opinions;
}

}  // namespace schedlint::schedule
