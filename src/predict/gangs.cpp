#include "predict/gangs.h"

#include "predict/prediction.h"

namespace schedlint::predict {
namespace {

bool is_member(const Pod& pod, const Pod& of) {
  return pod.meta.ns == of.meta.ns && pod.spec->gang == of.spec->gang;
}

/// The pods of the group that have a node at the end of the run.
int64_t placed_members(const ClusterOverlay& end, const Pod& sample) {
  int64_t count = 0;
  for (const NodeId node : end.nodes().all())
    count += std::ranges::count_if(end.load(node).pods,
                                   [&](const Pod* pod) { return is_member(*pod, sample); });
  return count;
}

}  // namespace

std::optional<int64_t> gang_size(const AppliedState& state, const Symbol& ns, const GangRef& gang) {
  const auto* policy = state.objects().find<GangPolicy>(
      ns, gang.object.view(), gang.group.empty() ? Kind::PodGroup : Kind::Workload);
  const int64_t* size = policy != nullptr ? policy->min_counts.find(gang.group) : nullptr;
  return size != nullptr ? std::optional(*size) : std::nullopt;
}

void hold_back_short_gangs(Prediction& prediction) {
  const AppliedState& state = prediction.simulated.state();
  if (!state.has(Feature::GangScheduling)) return;
  const ClusterOverlay& end = prediction.simulated.overlay();
  for (PodSetOutcome& outcome : prediction.outcomes) {
    const Pod& sample = *outcome.sample.pod;
    const int64_t needed = gang_size(state, sample.meta.ns, sample.spec->gang).value_or(0);
    if (needed == 0 || !outcome.applied.unjudged.empty()) continue;
    const int64_t placed = placed_members(end, sample);
    if (placed >= needed) continue;
    std::erase_if(outcome.placed, [&](Placement one) { return end.is_new(*one.pod); });
    if (!outcome.falls_short()) continue;
    outcome.gang = {needed, placed, !outcome.stuck};
    if (!outcome.stuck) outcome.stuck = outcome.sample;
  }
}

}  // namespace schedlint::predict
