#include "predict/controllers/controller.h"
#include "predict/prediction.h"
#include "schedule/devices/pod_claims.h"
#include "schedule/predicates.h"

namespace schedlint::predict {
namespace {

/// The pod set as it would start from the pods with which `outcome` ended.
AppliedPodSet state_after(const PodSetOutcome& outcome, bool new_template) {
  AppliedPodSet applied = outcome.applied;
  applied.pods.clear();
  for (const Placement one : outcome.placed)
    applied.pods.push_back({one.pod, one.node, !new_template});
  for (const Placement one : outcome.old_pods) applied.pods.push_back({one.pod, one.node, false});
  if (new_template) applied.revision = unmade_revision("(next)", applied.workload().meta);
  return applied;
}

void play_out(SimulatedCluster& simulated, PodSetOutcome& outcome) {
  outcome.sample = PodFactory(simulated.state(), outcome.applied).make(0);
  const std::unique_ptr<Controller> controller = make_controller(simulated.state(), outcome);
  while (controller->sync(simulated)) {
  }
  controller->conclude();
}

Replay replay(const SimulatedCluster& simulated, AppliedPodSet applied) {
  Replay result{simulated,
                std::make_unique<PodSetOutcome>(PodSetOutcome{.applied = std::move(applied)})};
  play_out(result.simulated, *result.outcome);
  return result;
}

bool stalls(const PodSetOutcome& outcome) {
  return outcome.stuck && !outcome.old_pods.empty() && !outcome.out_of_steps;
}

/// Nothing for pods that cannot be rehearsed.
std::optional<PodSetOutcome> rehearsal(SimulatedCluster& simulated, AppliedPodSet applied,
                                       const Pod& sample) {
  if (!sample.volumes.empty() || schedule::may_need_devices(simulated.overlay(), *sample.spec))
    return std::nullopt;
  PodSetOutcome outcome{.applied = std::move(applied)};
  simulated.rehearse([&] { play_out(simulated, outcome); });
  return outcome;
}

/// Most updates finish, and a rehearsal shows that without a copy of the simulated cluster.
bool is_seen_to_finish(SimulatedCluster& simulated, const AppliedPodSet& applied,
                       const Pod& sample) {
  const std::optional<PodSetOutcome> outcome = rehearsal(simulated, applied, sample);
  return outcome && !stalls(*outcome);
}

/// The scheduler wakes a Pending pod when a pod that it repels is deleted, but not when one that
/// repels it is. It then waits up to five minutes, unless the old pods have all gone before it.
bool sleeps_through_deletion(const SimulatedCluster& simulated, const PodSetOutcome& stalled) {
  const Catalog& objects = simulated.overlay().objects();
  const Pod& fresh = *stalled.sample.pod;
  return std::ranges::any_of(stalled.old_pods, [&](Placement old) {
    return schedule::repels(objects, *old.pod, fresh) &&
           !schedule::repels(objects, fresh, *old.pod);
  });
}

bool surges(const PodSetOutcome& outcome) {
  const PodSet& set = outcome.applied.set;
  return (outcome.applied.traits().has_replica_sets || outcome.applied.traits().one_per_node) &&
         set.strategy.type == Update::Rolling && set.strategy.max_surge.value > 0 && !set.paused &&
         !set.strategy.keeps_all_old_pods && !outcome.placed.empty();
}

/// One spare place is enough for a Deployment, and is quicker to look for than a replay.
bool has_spare_place(SimulatedCluster& simulated, const AppliedPodSet& applied) {
  if (!applied.traits().has_replica_sets) return false;
  const AdmittedPod admitted = PodFactory(simulated.state(), applied).make(0);
  const Pod& pod = *admitted.pod;
  return pod.volumes.empty() && pod.node_name.empty() &&
         std::ranges::none_of(pod.spec->spreads, &Spread::hard) &&
         simulated.state().objects().list<ResourceQuota>(pod.meta.ns).empty() &&
         simulated.has_open_node(pod);
}

}  // namespace

std::optional<Replay> stalled_next_rollout(SimulatedCluster& simulated,
                                           const PodSetOutcome& outcome) {
  if (!surges(outcome) || outcome.falls_short()) return std::nullopt;
  AppliedPodSet applied = state_after(outcome, true);
  if (has_spare_place(simulated, applied) ||
      is_seen_to_finish(simulated, applied, *outcome.sample.pod))
    return std::nullopt;
  Replay next = replay(simulated, std::move(applied));
  if (!stalls(*next.outcome)) return std::nullopt;
  return next;
}

bool is_seen_to_scale(SimulatedCluster& simulated, const PodSetOutcome& outcome, int64_t replicas) {
  // Beyond this, to place the pods takes longer than to count the room on every node.
  constexpr int64_t kMostMore = 200;
  if (outcome.falls_short() || replicas - std::ssize(outcome.placed) > kMostMore) return false;
  AppliedPodSet applied = state_after(outcome, false);
  applied.set.replicas = replicas;
  const std::optional<PodSetOutcome> scaled =
      rehearsal(simulated, std::move(applied), *outcome.sample.pod);
  return scaled && std::ssize(scaled->placed) >= replicas;
}

std::optional<Strategy> curing_strategy(const SimulatedCluster& simulated,
                                        const PodSetOutcome& stalled) {
  const Strategy& now = stalled.applied.set.strategy;
  std::vector<Strategy> candidates;
  // An operator need not offer a choice.
  if (stalled.applied.traits().has_operator &&
      (now.keeps_all_old_pods || !stalled.applied.set.shape->editable_at(
                                     {"spec", "strategy", "rollingUpdate", "maxUnavailable"})))
    return std::nullopt;
  if (stalled.applied.traits().has_replica_sets) {
    candidates = {
        {Update::Rolling, now.max_surge, {1}}, {Update::Rolling, {0}, {1}}, {Update::Recreate}};
    if (sleeps_through_deletion(simulated, stalled)) candidates = {{Update::Recreate}};
  } else if (stalled.applied.traits().one_per_node) {
    candidates = {{Update::Rolling, {0}, {1}}};
  }
  for (const Strategy& candidate : candidates) {
    AppliedPodSet applied = state_after(stalled, false);
    applied.set.strategy = candidate;
    if (!replay(simulated, std::move(applied)).outcome->falls_short()) return candidate;
  }
  return std::nullopt;
}

}  // namespace schedlint::predict
