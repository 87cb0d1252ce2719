// Mirrors pkg/scheduler/framework/plugins/noderesources/balanced_allocation.go.

#include <cmath>
#include <numeric>

#include "model/collections.h"
#include "schedule/score.h"

namespace schedlint::schedule {
namespace {

double fraction(int64_t requested, int64_t room) {
  return std::min(1.0, static_cast<double>(requested) / static_cast<double>(room));
}

double deviation(const std::vector<double>& fractions) {
  if (fractions.size() < 2) return 0;
  if (fractions.size() == 2) return std::abs((fractions[0] - fractions[1]) / 2);
  const auto count = static_cast<double>(fractions.size());
  const double mean = std::accumulate(fractions.begin(), fractions.end(), 0.0) / count;
  double squares = 0;
  for (const double one : fractions) squares += (one - mean) * (one - mean);
  return std::sqrt(squares / count);
}

/// With `pods` of the wanted size added to what is used. No `resources` means CPU and memory.
int64_t balance(const std::vector<Symbol>& resources, const Resources& wanted,
                const Resources& room, const Resources& used, int64_t pods) {
  double spread = 0;
  if (!resources.empty()) {
    std::vector<double> fractions;
    for (const Symbol& name : resources) {
      if (is_scored(name, wanted, room))
        fractions.push_back(fraction(used.get(name) + pods * wanted.get(name), room.get(name)));
    }
    spread = deviation(fractions);
  } else if (room.cpu != 0 && room.memory != 0) {
    spread = std::abs((fraction(used.cpu + pods * wanted.cpu, room.cpu) -
                       fraction(used.memory + pods * wanted.memory, room.memory)) /
                      2);
  }
  return static_cast<int64_t>((1 - spread) * kBestScore);
}

}  // namespace

Scores score_balanced_allocation(const ClusterOverlay& overlay, const Pod& pod,
                                 const Feasible& feasible) {
  constexpr int64_t kHalf = kBestScore / 2;
  const Resources& wanted = pod.requests();
  const std::vector<Symbol>& resources = overlay.profile_for(pod).balanced_resources;
  const auto is_requested = [&](const Symbol& name) { return wanted.get(name) != 0; };
  const bool asks_for_any = resources.empty() ? wanted.cpu != 0 || wanted.memory != 0
                                              : std::ranges::any_of(resources, is_requested);
  if (!asks_for_any && overlay.has(Feature::BalanceSkipsBestEffortPods)) return {};

  const bool scores_the_change = overlay.has(Feature::BalanceScoresTheChange);
  return transformed(feasible.ids, [&](NodeId node) {
    const Resources& room = overlay.nodes().allocatable(node);
    const Resources& used = overlay.load(node).requested;
    const int64_t with_pod = balance(resources, wanted, room, used, 1);
    if (!scores_the_change) return with_pod;
    return kHalf + (kHalf + with_pod - balance(resources, wanted, room, used, 0)) / 2;
  });
}

}  // namespace schedlint::schedule
