// Mirrors pkg/scheduler/framework/plugins/defaultpreemption/default_preemption.go.

#include "schedule/preemption.h"

#include <map>
#include <tuple>

namespace schedlint::schedule {
namespace {

/// The most important first.
std::vector<Placement> pods_below(const ClusterOverlay& overlay, int32_t priority, NodeId node) {
  std::vector<Placement> lower;
  for (const Pod* pod : overlay.load(node).pods) {
    if (pod->priority() < priority) lower.push_back({pod, node});
  }
  std::ranges::sort(lower, [](Placement one, Placement other) {
    const Pod& left = *one.pod;
    const Pod& right = *other.pod;
    if (left.priority() != right.priority()) return left.priority() > right.priority();
    return std::tie(left.started, left.meta.ns, left.meta.name) <
           std::tie(right.started, right.meta.ns, right.meta.name);
  });
  return lower;
}

/// Pods whose eviction would break a PodDisruptionBudget come first, to be spared first.
std::vector<Victim> in_reprieve_order(const ClusterOverlay& overlay,
                                      const std::vector<Placement>& pods) {
  std::map<const DisruptionBudget*, int64_t> spent;
  std::vector<Victim> victims;
  for (const Placement placement : pods) {
    const Meta& meta = placement.pod->meta;
    Victim& victim = victims.emplace_back(Victim{placement});
    if (meta.labels.empty()) continue;
    for (const DisruptionBudget* budget :
         overlay.objects().selecting<DisruptionBudget>(meta.ns, meta.labels)) {
      if (budget->selector->requirements.empty() || contains(budget->disrupted_pods, meta.name))
        continue;
      if (++spent[budget] > budget->disruptions_allowed) {
        victim.broken_budget = budget->meta.qualified_name();
      }
    }
  }
  std::ranges::stable_partition(victims, [](auto& one) { return !one.broken_budget.empty(); });
  return victims;
}

std::vector<Victim> select_victims(ClusterOverlay& overlay, const Pod& pod, Filters& filters,
                                   NodeId node) {
  const std::vector<Placement> lower = pods_below(overlay, pod.priority(), node);
  for (const Placement placement : lower) filters.remove(placement);
  if (!filters.passes(node)) {
    for (const Placement placement : lower) filters.put_back(placement);
    return {};
  }
  std::vector<Victim> victims;
  for (Victim& candidate : in_reprieve_order(overlay, lower)) {
    filters.put_back(candidate.placement);
    if (filters.passes(node)) continue;
    filters.remove(candidate.placement);
    victims.push_back(std::move(candidate));
  }
  for (const Victim& victim : victims) filters.put_back(victim.placement);
  return victims;
}

/// The lowest is chosen.
auto harm(const std::vector<Victim>& victims) {
  constexpr int64_t kOffset = int64_t{1} << 31;  // Keeps more victims from looking cheaper.
  int64_t violations = 0;
  int64_t sum = 0;
  std::pair<int64_t, int64_t> top{-kOffset - 1, 0};  // Priority, then how early it started.
  for (const Victim& victim : victims) {
    const Pod& pod = *victim.placement.pod;
    violations += victim.broken_budget.empty() ? 0 : 1;
    sum += pod.priority() + kOffset;
    top = std::max(top, {pod.priority(), -pod.started});
  }
  return std::tuple(violations, top.first, sum, victims.size(), top.second);
}

/// Whether `pod` needs at least the victims that a pod like `earlier` does, on any node.
bool needs_no_fewer_victims(const PodSpec& pod, const PodSpec& earlier) {
  return &pod == &earlier ||
         (pod.priority == earlier.priority && earlier.terms.anti_affinity.empty() &&
          earlier.spreads.empty() && earlier.footprint.host_ports.empty() &&
          pods_that_fit(earlier.footprint.requests, pod.footprint.requests) > 0);
}

}  // namespace

std::optional<Choice> find_preemption(ClusterOverlay& overlay, const Pod& pod, Filters& filters,
                                      NodeSearch& search) {
  if (!pod.may_preempt() || !overlay.profile_for(pod).preempts() ||
      !overlay.has_pod_below(pod.priority()))
    return std::nullopt;
  // Upstream stops at a tenth of the nodes, and at no fewer than these, from a random node on.
  constexpr int64_t kEnough = 100;
  const NodeSet reach = filters.within_reach();
  const bool takes_turns = reach.count() > kEnough;
  std::vector<NodeId> nodes = takes_turns ? reach.ids() : overlay.nodes().by_name(reach);
  if (takes_turns)
    std::ranges::rotate(nodes, std::ranges::lower_bound(nodes, search.next_to_preempt));
  if (!search.breaks_budgets || !needs_no_fewer_victims(*pod.spec, *search.breaks_budgets)) {
    search.breaks_budgets = pod.spec;
    search.breaks_budgets_on = {};
  }
  const bool is_alike = needs_no_fewer_victims(*search.breaks_budgets, *pod.spec);
  int64_t candidates = 0;
  std::optional<Choice> best;
  for (const NodeId node : nodes) {
    if (candidates >= kEnough && search.breaks_budgets_on.contains(node)) continue;
    search.next_to_preempt = node + 1;
    if (!filters.rejection(node).value_or(Rejection()).preemption_may_help) continue;
    std::vector<Victim> victims = select_victims(overlay, pod, filters, node);
    if (victims.empty()) continue;
    if (is_alike && std::get<0>(harm(victims)) > 0) search.breaks_budgets_on.insert(node);
    if (!best || harm(victims) < harm(best->victims)) best = {node, std::move(victims)};
    if (++candidates >= kEnough && std::get<0>(harm(best->victims)) == 0) break;
  }
  return best;
}

std::vector<std::string> preemption_obstacles(ClusterOverlay& overlay, const Pod& pod,
                                              Filters& filters, NodeId node) {
  const std::vector<Placement> lower = pods_below(overlay, pod.priority(), node);
  if (lower.empty()) return {std::string(kNoVictims)};
  for (const Placement placement : lower) filters.remove(placement);
  const std::optional<Rejection> left = filters.rejection(node);
  for (const Placement placement : lower) filters.put_back(placement);
  return left ? left->reasons : std::vector<std::string>();
}

}  // namespace schedlint::schedule
