#include "engine/judge/scale_limits.h"

#include "model/text.h"
#include "prove/prover.h"

namespace schedlint::engine {

void add_scale_limit(const facts::PossibleChanges& changes, const predict::PodSetOutcome& target,
                     predict::SimulatedCluster* end, ScaleLimits& limits) {
  const predict::AppliedState& state = changes.state();
  const predict::AppliedPodSet& applied = target.applied;
  const PodAutoscaler* autoscaler = state.autoscaler_of(applied.workload().meta);
  if (autoscaler != nullptr && state.plan().prunes(autoscaler->meta)) autoscaler = nullptr;
  const int64_t most = autoscaler != nullptr ? autoscaler->max_replicas
                                             : applied.set.operated->max_replicas.value_or(0);
  if (most <= applied.wanted() || !state.knows_nodes() || !applied.traits().is_scalable() ||
      applied.refusal || !applied.unjudged.empty() || target.sample.refusal)
    return;
  if (end != nullptr && predict::is_seen_to_scale(*end, target, most)) return;

  // A StatefulSet's pods differ by their claims, so one that has none yet speaks for the next.
  const predict::AdmittedPod last =
      predict::PodFactory(state, applied).make(applied.set.first_ordinal + most - 1);
  predict::Demand demand{.pods = {last.pod}, .count = most};
  if (!applied.set.claim_templates.empty()) {
    for (const predict::OwnPod& own : applied.pods) {
      if (own.node) demand.current_pods.push_back({own.pod, *own.node});
    }
    demand.count -= std::ssize(demand.current_pods);
  }
  const std::optional<prove::Failure> failure =
      prove::diagnose(facts::PodSetFacts(changes, target), last, demand);
  if (!failure || !failure->proved()) return;
  const int64_t ceiling = failure->obstacle.ceiling + failure->current_pods;
  // A workload that fails already has its finding.
  if (ceiling < std::max<int64_t>(applied.wanted(), 1)) return;
  const Manifest* own = autoscaler != nullptr ? state.manifest_of(autoscaler->meta) : nullptr;
  const PodSetShape& shape = *applied.set.shape;
  const Meta& meta = applied.workload().meta;
  limits[own != nullptr ? own : applied.manifest] = {
      autoscaler,
      shape.name.empty() ? fmt::format("{} {}", meta.kind_name(), quote(meta.name))
                         : "the pod set " + quote(shape.name),
      most,
      own != nullptr ? autoscaler->max_field
                     : shape.written_at(autoscaler != nullptr ? customary::kReplicas
                                                              : FieldPath{"spec", "maxReplicas"}),
      failure->obstacle.cause,
      ceiling};
}

void add_live_scale_limits(const facts::PossibleChanges& changes, ScaleLimits& limits) {
  const predict::AppliedState& state = changes.state();
  for (const Manifest* manifest : state.manifests()) {
    const auto* autoscaler = manifest->as<PodAutoscaler>();
    if (autoscaler == nullptr) continue;
    const Workload* live =
        state.cluster().objects().find_workload(autoscaler->meta.ns, autoscaler->target);
    if (live == nullptr || state.manifest_of(live->meta) != nullptr) continue;
    const Manifest unchanged{share(*live)};
    add_scale_limit(changes, predict::initial_outcome(state, unchanged, 0), nullptr, limits);
  }
}

}  // namespace schedlint::engine
