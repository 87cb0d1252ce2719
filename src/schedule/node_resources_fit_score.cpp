// Mirrors least_allocated.go, most_allocated.go and requested_to_capacity_ratio.go in
// pkg/scheduler/framework/plugins/noderesources.

#include <cmath>

#include "model/collections.h"
#include "model/footprint.h"
#include "model/well_known.h"
#include "schedule/score.h"

namespace schedlint::schedule {
namespace {

int64_t share_left(int64_t requested, int64_t room) {
  return requested >= room ? 0 : percent(room - requested, room);
}

int64_t height_at(const std::vector<ScoringStrategy::Point>& shape, int64_t utilization) {
  const auto right =
      std::ranges::find_if(shape, [&](auto& point) { return utilization <= point.utilization; });
  if (right == shape.end()) return shape.empty() ? 0 : shape.back().score;
  if (right == shape.begin()) return right->score;
  const auto left = right - 1;
  return left->score + (right->score - left->score) * (utilization - left->utilization) /
                           (right->utilization - left->utilization);
}

int64_t weighted_score(const ScoringStrategy& strategy, const Resources& wanted,
                       const Resources& room, const NodeLoad& load) {
  using enum ScoringStrategy::Type;
  static const decltype(strategy.weights) kCpuAndMemory{{known::kCpu, 1}, {known::kMemory, 1}};
  int64_t sum = 0;
  int64_t weights = 0;
  for (const auto& [name, weight] : strategy.weights.empty() ? kCpuAndMemory : strategy.weights) {
    if (!is_scored(name, wanted, room)) continue;
    int64_t requested = name == known::kCpu ? load.scored_cpu : load.requested.get(name);
    if (name == known::kMemory) requested = load.scored_memory;
    requested = std::min(requested + wanted.get(name), room.get(name));
    int64_t score = strategy.type == LeastAllocated ? share_left(requested, room.get(name))
                                                    : percent(requested, room.get(name));
    if (strategy.type == RequestedToCapacityRatio) score = height_at(strategy.shape, score);
    sum += score * weight;
    weights += strategy.type == RequestedToCapacityRatio && score == 0 ? 0 : weight;
  }
  if (weights == 0) return 0;
  return strategy.type == RequestedToCapacityRatio
             ? std::llround(static_cast<double>(sum) / static_cast<double>(weights))
             : sum / weights;
}

}  // namespace

bool is_scored(const Symbol& resource, const Resources& wanted, const Resources& room) {
  const bool is_basic =
      resource == known::kCpu || resource == known::kMemory || resource == known::kEphemeralStorage;
  return resource != known::kPods && room.get(resource) > 0 &&
         (is_basic || wanted.get(resource) > 0);
}

Scores score_node_resources_fit(const ClusterOverlay& overlay, const Pod& pod,
                                const Feasible& feasible) {
  const ScoringStrategy& strategy = overlay.profile_for(pod).strategy;
  // Upstream leaves the incoming pod's pod-level requests out of this score.
  ResourceList total = container_total(*pod.spec, &ResourceNeeds::requests, scoring_stand_ins());
  add_to(total, pod.spec->overhead);
  const Resources wanted = Resources::from(total);

  return transformed(feasible.ids, [&](NodeId node) {
    const Resources& room = overlay.nodes().allocatable(node);
    const NodeLoad& load = overlay.load(node);
    if (strategy.type != ScoringStrategy::Type::LeastAllocated || !strategy.weights.empty())
      return weighted_score(strategy, wanted, room, load);
    // The same, for the default strategy, without a lookup by name on each node.
    const int64_t sum = share_left(load.scored_cpu + wanted.cpu, room.cpu) +
                        share_left(load.scored_memory + wanted.memory, room.memory);
    return room.cpu > 0 && room.memory > 0 ? sum / 2 : sum;
  });
}

}  // namespace schedlint::schedule
