#include "predict/prediction.h"

#include <unordered_set>

#include "model/collections.h"
#include "model/well_known.h"
#include "predict/apply/owners.h"
#include "predict/controllers/controller.h"
#include "predict/gangs.h"
#include "schedule/scheduler.h"

namespace schedlint::predict {
namespace {

/// A deleted pod stays Terminating while its node is unreachable. One that is to be made again
/// under the same name must have gone by then.
bool outlasts_its_successor(const AppliedPodSet& applied, const OwnPod& own,
                            const NodeIndex& nodes) {
  return own.pod->meta.deleting && !applied.traits().has_ordinals &&
         !applied.traits().is_bare_pod && own.node && nodes.all().contains(*own.node) &&
         contains(nodes[*own.node].taints, known::kUnreachable, &Taint::key);
}

/// A workflow's step comes when it is called for, so nothing says that two run at once.
bool runs_alone(const AppliedPodSet& applied) {
  return applied.traits().has_operator && applied.traits().starts_later;
}

class Simulation {
 public:
  Simulation(Prediction& prediction, bool survey)
      : simulated_(prediction.simulated), survey_(survey) {
    DeployStage last;
    for (const PodSetOutcome& outcome : prediction.outcomes)
      last = std::max(last, plan().stage_of(*outcome.applied.manifest));
    // A CronJob's first Job starts after everything else is applied.
    int64_t runs = 0;
    for (const bool cron : {false, true}) {
      for (PodSetOutcome& outcome : prediction.outcomes) {
        if (outcome.applied.traits().starts_later == cron)
          stages_[{cron ? last : plan().stage_of(*outcome.applied.manifest),
                   runs_alone(outcome.applied) ? runs++ : outcome.applied.set.operated->turn}]
              .push_back(&outcome);
      }
    }
  }

  void play() {
    bool has_pruned = false;
    for (const auto& [when, outcomes] : stages_) {
      const auto& [stage, turn] = when;
      if (turn == 0) end_awaited_runs();
      for (const PodSetOutcome* outcome : outcomes) end_runs_before(outcome->applied);
      if (stage.phase >= DeployPhase::Main && !std::exchange(has_pruned, true)) prune();
      for (PodSetOutcome* outcome : outcomes) enrol(*outcome);
      simulated_.allow_growth(false);
      settle();
      simulated_.allow_growth(true);
      if (!simulated_.state().pools().empty()) settle();
    }
    if (!stages_.empty() && stages_.rbegin()->first.first.phase > DeployPhase::Main)
      end_awaited_runs();
    for (const Actor& actor : actors_) conclude(actor);
  }

 private:
  struct Actor {
    PodSetOutcome* outcome;
    std::unique_ptr<Controller> controller;
    PendingPods held;
    size_t revived = 0;
    bool started = false;
  };

  const DeployPlan& plan() const { return simulated_.state().plan(); }

  void conclude(const Actor& actor) {
    simulated_.release_quota(actor.held);
    actor.controller->conclude();
  }

  /// The next stage starts once these have run to their end, which frees their room.
  template <typename Ends>
  void end_runs(const Ends& ends) {
    std::erase_if(actors_, [&](const Actor& actor) {
      if (!ends(actor.outcome->applied)) return false;
      conclude(actor);
      for (const Placement pod : actor.outcome->placed) simulated_.remove(pod);
      return true;
    });
  }

  void end_awaited_runs() {
    end_runs([&](const AppliedPodSet& applied) {
      return !applied.set.pod.spec.restarts_always && plan().is_awaited(*applied.manifest);
    });
  }

  /// A JobSet's stages take turns.
  void end_runs_before(const AppliedPodSet& next) {
    if (runs_alone(next)) end_runs(runs_alone);
    if (next.set.operated->after.empty()) return;
    end_runs([&](const AppliedPodSet& applied) {
      return applied.manifest == next.manifest &&
             contains(next.set.operated->after, applied.set.shape->name);
    });
  }

  void prune() {
    const Cluster& cluster = simulated_.state().cluster();
    for (const Workload* gone : plan().pruned_workloads()) {
      simulated_.state().unknowns().note(Unknowns::Topic::Pruned, gone->meta.title());
      for (const Pod* pod : cluster.pods_selected_by(gone->pod_set().selector, gone->meta.ns)) {
        if (controller_of(cluster, *pod) == gone)
          simulated_.remove(OwnPod{pod, cluster.nodes().reserved(pod->node_name)});
      }
    }
  }

  void enrol(PodSetOutcome& outcome) {
    const AppliedPodSet& applied = outcome.applied;
    const AppliedState& state = simulated_.state();
    outcome.wanted = applied.traits().one_per_node
                         ? daemon_nodes(state.start().nodes(), applied.set.pod).count()
                         : std::max<int64_t>(applied.wanted(), 0);
    if (applied.refusal) return;
    for (const OwnPod& own : applied.ending) {
      if (!outlasts_its_successor(applied, own, state.start().nodes())) simulated_.remove(own);
    }
    if (applied.relabelled)
      simulated_.place(outcome, applied.relabelled, applied.pods.front().node.value());
    if (!applied.unjudged.empty() || !state.knows_nodes()) return;
    outcome.wanted = 0;
    PendingPods pending;
    for (const OwnPod& own : applied.pods) {
      managed_.insert(own.pod);
      if (own.node) continue;
      simulated_.remove(own);  // Its controller asks for it again.
      pending = {outcome.sample.pod, pending.count + 1};
    }
    actors_.push_back(
        {&outcome, make_controller(state, outcome), simulated_.hold_quota(applied, pending)});
  }

  void settle() {
    for (bool moved = true; moved;) {
      moved = false;
      for (Actor& actor : actors_) {
        if (survey_ && !std::exchange(actor.started, true)) look_at_first_pod(*actor.outcome);
        simulated_.release_quota(actor.held);
        moved |= actor.controller->sync(simulated_);
        actor.held = simulated_.hold_quota(actor.outcome->applied, actor.controller->pending());
      }
      for (Actor& actor : actors_) moved |= revive_victims(actor);
    }
  }

  void look_at_first_pod(PodSetOutcome& outcome) {
    SimulatedCluster scratch = simulated_;
    scratch.prepare_claims(*outcome.sample.pod);
    outcome.first_look = schedule::survey_nodes(scratch.overlay(), *outcome.sample.pod);
  }

  /// Pods of the files' own workloads are left to their controllers.
  bool revive_victims(Actor& actor) {
    const bool any = actor.revived < actor.outcome->victims.size();
    while (actor.revived < actor.outcome->victims.size()) {
      const Pod& pod = *actor.outcome->victims[actor.revived++].placement.pod;
      if (pod.meta.owner.empty() || pod.meta.owner.is(Kind::Node) || pod.meta.deleting ||
          managed_.contains(&pod) || simulated_.overlay().is_new(pod))
        continue;
      simulated_.bind(*actor.outcome, successor_of(pod));
    }
    return any;
  }

  SimulatedCluster& simulated_;
  bool survey_;
  std::map<std::pair<DeployStage, int64_t>, std::vector<PodSetOutcome*>>
      stages_;  ///< By stage and turn.
  std::vector<Actor> actors_;
  std::unordered_set<const Pod*> managed_;
};

}  // namespace

PodSetOutcome initial_outcome(const AppliedState& state, const Manifest& manifest, size_t index,
                              const std::optional<MergeChoice>& choice) {
  PodSetOutcome outcome{.applied = apply_pod_set(state, manifest, index, choice)};
  outcome.sample = PodFactory(state, outcome.applied).make(outcome.applied.set.first_ordinal);
  return outcome;
}

Prediction predict(const AppliedState& state, const std::vector<const Manifest*>& workloads,
                   bool survey, const std::optional<MergeChoice>& choice) {
  Prediction prediction{SimulatedCluster(state), {}};
  for (const Manifest* manifest : workloads) {
    for (size_t index = 0; index < manifest->as<Workload>()->pod_sets.size(); ++index)
      prediction.outcomes.push_back(initial_outcome(state, *manifest, index, choice));
  }
  Simulation(prediction, survey).play();
  hold_back_short_gangs(prediction);
  return prediction;
}

}  // namespace schedlint::predict
