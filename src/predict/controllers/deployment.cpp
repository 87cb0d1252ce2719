// Mirrors pkg/controller/deployment/rolling.go, recreate.go and sync.go.

#include <map>

#include "model/collections.h"
#include "model/pod_fields.h"
#include "model/well_known.h"
#include "predict/controllers/controller.h"
#include "predict/controllers/replica_group.h"

namespace schedlint::predict {
namespace {

/// Whether the scheduler can tell no pod of one revision from a pod of the other.
bool interchangeable(const Pod& old, const Pod& fresh) {
  Labels labels = old.meta.labels;
  labels[known::kPodTemplateHash] = fresh.meta.labels.get(known::kPodTemplateHash);
  return labels == fresh.meta.labels && old.priority() == fresh.priority() &&
         old.volumes == fresh.volumes &&
         !contains(diff(*old.spec, *fresh.spec), ReadBy::Scheduler, &PodFieldInfo::reader);
}

class DeploymentController final : public Controller {
 public:
  DeploymentController(const AppliedState& state, PodSetOutcome& outcome)
      : outcome_(outcome),
        spec_(outcome.applied.set),
        limits_(rollout_limits(spec_.strategy, spec_.replicas)),
        new_(PodFactory(state, outcome.applied)) {
    adopt_pods(state);
    if (spec_.paused) choose_paused_group(state);
  }

  bool sync(SimulatedCluster& simulated) override {
    if (spec_.paused) return scale_paused(simulated);
    bool moved = false;
    if (!std::exchange(started_, true) && old_.size() == 1 && new_.size() == 0) {
      // A new count is applied to the one running revision before the rollout starts.
      moved |= old_.front().resize(simulated, spec_.replicas);
      moved |= old_.front().fill(simulated, outcome_);
    }
    if (spec_.strategy.type == Update::Recreate) {
      for (ReplicaGroup& old : old_) moved |= old.resize(simulated, 0);
    }
    for (bool resized = true; resized && !outcome_.out_of_steps;) {
      const int64_t old_before = old_size();
      const int64_t new_before = new_.size();
      const int64_t room =
          std::max<int64_t>(spec_.replicas + limits_.surge - old_before, new_before);
      moved |=
          new_.resize(simulated, old_before == 0 ? spec_.replicas : std::min(room, spec_.replicas));
      moved |= fill_new(simulated);
      moved |= scale_down_old(simulated);
      resized = old_size() != old_before || new_.size() != new_before;
    }
    return moved;
  }

  PendingPods pending() const override {
    PendingPods all = new_.pending();
    for (const ReplicaGroup& old : old_) {
      if (const PendingPods more = old.pending(); more.count > 0)
        all = {more.like, all.count + more.count};
    }
    return all;
  }

  void conclude() override {
    const ReplicaGroup* group = spec_.paused ? paused_group_ : &new_;
    if (group == nullptr) return;
    outcome_.wanted = spec_.paused ? group->size() : spec_.replicas;
    outcome_.placed = group->pods();
    outcome_.stuck = group->stuck();

    if (spec_.paused) return;
    for (const ReplicaGroup& old : old_) append(outcome_.old_pods, old.pods());
  }

  std::vector<Demand> demands(const std::vector<int64_t>& /*slots*/) const override {
    if (spec_.paused)
      return paused_group_ != nullptr ? std::vector{paused_group_->demand(paused_size())}
                                      : std::vector<Demand>();
    std::vector<Demand> all{new_.demand(spec_.replicas)};
    // That an operator's pods are old is only inferred, so no proof rests on it.
    if (spec_.strategy.type != Update::Rolling || old_.empty() || spec_.traits().has_operator)
      return all;
    if (Demand step = first_step(); step.max_old_removed < std::ssize(step.old_pods))
      all.push_back(std::move(step));
    return all;
  }

 private:
  void adopt_pods(const AppliedState& state) {
    std::map<Symbol, std::vector<OwnPod>> by_revision;
    for (const OwnPod& own : outcome_.applied.pods) {
      if (own.current) {
        new_.adopt(own);
      } else {
        by_revision[own.pod->meta.labels.get(spec_.traits().revision_label)].push_back(own);
      }
    }
    std::multimap<int64_t, const std::vector<OwnPod>*> by_age;
    for (const auto& [hash, pods] : by_revision)
      by_age.emplace(pods.front().pod->meta.created, &pods);
    for (const auto& [created, pods] : by_age) {
      const Pod& sample = *pods->front().pod;
      PodTemplate earlier = template_of(sample);
      if (outcome_.applied.live != nullptr)
        earlier.node_name = outcome_.applied.live_set->pod.node_name;
      old_.emplace_back(PodFactory(state, outcome_.applied, std::move(earlier),
                                   sample.meta.labels.get(spec_.traits().revision_label)));
      for (const OwnPod& own : *pods) old_.back().adopt(own);
    }
  }

  /// Paused, it makes no ReplicaSet, and scales the newest that it has.
  void choose_paused_group(const AppliedState& state) {
    const AppliedPodSet& applied = outcome_.applied;
    if (new_.size() == 0 && old_.empty() && applied.live != nullptr && applied.template_changed) {
      old_.emplace_back(PodFactory(state, applied, applied.live_set->pod, applied.revision));
    }
    if (new_.size() == 0 && !old_.empty()) {
      paused_group_ = &old_.back();
    } else if (new_.size() > 0 || (applied.live != nullptr && applied.live->status.revision > 0)) {
      paused_group_ = &new_;
    }
  }

  int64_t paused_size() const {
    const int64_t others = old_size() + new_.size() - paused_group_->size();
    // Halfway through a rollout the revisions keep their sizes unless the count changes.
    const bool rescaled =
        outcome_.applied.live == nullptr || outcome_.applied.live_set->replicas != spec_.replicas;
    return others == 0 || rescaled ? std::max<int64_t>(spec_.replicas - others, 0)
                                   : paused_group_->size();
  }

  bool scale_paused(SimulatedCluster& simulated) {
    if (paused_group_ == nullptr) return false;
    const bool shrank = paused_group_->resize(simulated, paused_size());
    return paused_group_->fill(simulated, outcome_) || shrank;
  }

  /// Old pods that are Pending keep their share of the quota meanwhile.
  bool fill_new(SimulatedCluster& simulated) {
    std::vector<PendingPods> held = transformed(old_, [&](const ReplicaGroup& old) {
      return simulated.hold_quota(outcome_.applied, old.pending());
    });
    const bool placed = new_.fill(simulated, outcome_);
    for (const PendingPods& pods : held) simulated.release_quota(pods);
    return placed;
  }

  int64_t old_size() const {
    int64_t total = 0;
    for (const ReplicaGroup& old : old_) total += old.size();
    return total;
  }

  int64_t least_available() const { return spec_.replicas - limits_.unavailable; }

  bool scale_down_old(SimulatedCluster& simulated) {
    bool moved = false;
    int64_t available = std::ssize(new_.pods());
    int64_t allowance = old_size() + available - least_available();
    if (allowance <= 0 || (spec_.strategy.keeps_all_old_pods && available < spec_.replicas))
      return false;
    for (ReplicaGroup& old : old_) {  // Those that are not ready go first, at no cost.
      old.resize(simulated, old.size());
      const int64_t unready = std::min(old.size() - old.ready(), allowance);
      moved |= old.resize(simulated, old.size() - unready);
      allowance -= unready;
      available += old.ready();
    }
    for (ReplicaGroup& old : old_) {
      const int64_t spare = std::clamp<int64_t>(available - least_available(), 0, old.size());
      moved |= old.resize(simulated, old.size() - spare);
      available -= spare;
    }
    return moved;
  }

  /// An old pod goes only while more than the least number are available. So until enough new pods
  /// are placed to pass that number, all but the spare old ones stay.
  Demand first_step() const {
    Demand step = new_.demand(spec_.replicas);
    const int64_t still_wanted = step.count;
    int64_t available = std::ssize(step.current_pods);
    bool all_alike = true;
    for (const OwnPod& own : outcome_.applied.pods) {
      if (own.current) continue;
      all_alike &= interchangeable(*own.pod, *step.pods.front());
      available += own.node ? 1 : 0;
      if (own.node && own.pod->ready) step.old_pods.push_back({own.pod, *own.node});
    }
    // Old pods that are yet to be made may land where new ones cannot, and count as available.
    const bool mid_rollout = old_.size() > 1 || !step.current_pods.empty();
    if (!all_alike)
      available = std::max(
          {available, spec_.replicas, mid_rollout ? std::ssize(outcome_.applied.pods) : 0});
    const int64_t spare = available - least_available();
    step.max_old_removed = std::max<int64_t>(spare, 0);
    step.count = std::min(still_wanted, std::max<int64_t>(1, 1 - spare));
    step.is_whole = false;
    return step;
  }

  PodSetOutcome& outcome_;
  const PodSet& spec_;
  RolloutLimits limits_;
  ReplicaGroup new_;
  std::vector<ReplicaGroup> old_;  ///< Oldest first.
  ReplicaGroup* paused_group_ = nullptr;
  bool started_ = false;
};

}  // namespace

RolloutLimits rollout_limits(const Strategy& strategy, int64_t replicas) {
  const int64_t surge = strategy.max_surge.rounded_up(replicas);
  const int64_t unavailable = strategy.max_unavailable.rounded_down(replicas);
  return {surge, std::min(replicas, surge == 0 && unavailable == 0 ? 1 : unavailable)};
}

std::unique_ptr<Controller> make_deployment_controller(const AppliedState& state,
                                                       PodSetOutcome& outcome) {
  return std::make_unique<DeploymentController>(state, outcome);
}

}  // namespace schedlint::predict
