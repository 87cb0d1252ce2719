#include <cmath>

#include "schedule/score.h"

namespace schedlint::schedule {
namespace {

double fraction(int64_t requested, int64_t room) {
  return std::min(1.0, static_cast<double>(requested) / static_cast<double>(room));
}

}  // namespace

Scores score_balanced_allocation(const Trial& trial, const Pod& pod,
                                 const std::vector<NodeId>& nodes) {
  const Resources& wanted = pod.requests();
  if (wanted.cpu == 0 && wanted.memory == 0) return {};
  const NodeIndex& index = trial.nodes();
  Scores scores(nodes.size(), kBestScore);
  for (size_t at = 0; at < nodes.size(); ++at) {
    const Resources& room = index.allocatable(nodes[at]);
    if (room.cpu == 0 || room.memory == 0) continue;
    const Resources& used = trial.load(nodes[at]).requested;
    const double gap = fraction(used.cpu + wanted.cpu, room.cpu) -
                       fraction(used.memory + wanted.memory, room.memory);
    scores[at] = static_cast<int64_t>((1 - std::abs(gap / 2)) * kBestScore);
  }
  return scores;
}

}  // namespace schedlint::schedule
