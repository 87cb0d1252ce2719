#include "engine/judge/batch.h"

#include <atomic>
#include <future>
#include <ranges>
#include "engine/capacity/capacity.h"
#include "engine/capacity/standings.h"
#include "engine/judge/verdicts.h"
#include "predict/attribution.h"
#include "predict/prediction.h"
#include "prove/prover.h"
#include "rules/registry.h"
#include "schedule/scheduler.h"

namespace schedlint::engine {
namespace {

bool is_left_to_scheduler(const predict::PodSetOutcome& outcome) {
  return outcome.stuck && !outcome.stuck->refusal && outcome.stuck->pod->node_name.empty() &&
         !outcome.out_of_steps && !(outcome.gang && outcome.gang->is_only_obstacle);
}

/// What stopped a pod in one predicted run. It is never a proof.
prove::Failure predicted_failure(predict::SimulatedCluster& end,
                                 const predict::PodSetOutcome& outcome) {
  predict::Attribution attribution = predict::attribute(end, outcome);
  return {.obstacle = std::move(attribution.obstacle),
          .pod = outcome.stuck->pod,
          .refusal = outcome.stuck->refusal,
          .current_pods = std::ssize(outcome.placed),
          .rollout = attribution.by_old_pods,
          .outdated = outcome.stuck->outdated,
          .cluster = {std::shared_ptr<void>(), &end.overlay()}};
}

/// One predicted run of some workloads, with the facts that hold in every run of them.
class Batch {
 public:
  Batch(const facts::Facts& facts, const std::vector<const Manifest*>& workloads, bool explain,
        const std::optional<predict::MergeChoice>& choice = {})
      : state_(facts.state()),
        prediction_(predict::predict(state_, workloads, explain, choice)),
        changes_(facts, prediction_.outcomes) {}

  const std::deque<predict::PodSetOutcome>& outcomes() const { return prediction_.outcomes; }
  const facts::PossibleChanges& changes() const { return changes_; }

  /// With its failure, if it has one.
  rules::Subject subject(const predict::PodSetOutcome& outcome) {
    const predict::AppliedPodSet& applied = outcome.applied;
    const facts::PodSetFacts set(changes_, outcome);
    rules::Subject subject{changes_, outcome, simulated().overlay()};
    if (applied.refusal) {
      subject.failure = prove::object_refusal(set, *applied.manifest, *applied.refusal);
    } else if (!applied.unjudged.empty() || outcome.wanted == 0 ||
               (applied.set.paused && !state_.knows_nodes())) {
      subject.impact = applied.is_held ? rules::Impact::Held : rules::Impact::Idle;
      subject.failure = failure_in_waiting(set);
    } else if (!state_.knows_nodes()) {
      subject.failure = prove::diagnose(set, outcome.sample);
    } else if (outcome.falls_short() && outcome.stuck) {
      if (applied.traits().runs_to_completion && !outcome.placed.empty())
        subject.impact = rules::Impact::Turns;
      subject.failure = failure_of(set);
      if (is_left_to_scheduler(outcome))
        subject.scheduler_message =
            schedule::failure_message(simulated().overlay(), *outcome.stuck->pod);
    }
    if (state_.plan().skips(*applied.manifest) && subject.impact != rules::Impact::Idle)
      subject.impact = rules::Impact::NotDeployed;
    if (!subject.failure && subject.impact == rules::Impact::WantedPods) {
      subject.wait = predict::endless_wait(state_, applied);
      subject.outage = lasting_outage(outcome);
    }
    return subject;
  }

  /// Adds whether its next update would stall, and the strategy that would cure a stall.
  void look_ahead(rules::Subject& subject) {
    if (subject.impact == rules::Impact::NotDeployed) return;
    if (subject.failure) {
      if (subject.failure->rollout)
        subject.cure = predict::curing_strategy(simulated(), subject.outcome);
      return;
    }
    next_ = predict::stalled_next_rollout(simulated(), subject.outcome);
    if (!next_) return;
    subject.next_rollout = predicted_failure(next_->simulated, *next_->outcome);
    subject.cure = predict::curing_strategy(next_->simulated, *next_->outcome);
  }

  std::vector<NodeOpinion> survey(const predict::PodSetOutcome& outcome) {
    if (!is_left_to_scheduler(outcome)) return outcome.first_look;
    return schedule::survey_nodes(simulated().overlay(), *outcome.stuck->pod);
  }

  predict::SimulatedCluster& simulated() { return prediction_.simulated; }

 private:
  std::optional<prove::Failure> failure_of(const facts::PodSetFacts& set) {
    const predict::PodSetOutcome& outcome = set.outcome();
    if (auto bounded = prove::diagnose(set, *outcome.stuck); bounded || outcome.out_of_steps)
      return bounded;
    prove::Failure failure = predicted_failure(simulated(), outcome);
    if (state_.pools().empty()) return failure;
    prove::PoolProspects prospects = prove::pool_prospects(set, failure.pod);
    failure.pools = std::move(prospects.misses);
    if (prospects.only_pools_would_do && !failure.refusal && !failure.rollout)
      failure.obstacle = {cause::NoRoom{.pools_at_limit = true}};
    return failure;
  }

  std::optional<predict::Health> lasting_outage(const predict::PodSetOutcome& outcome) const {
    using Sort = predict::Ailment::Sort;
    const predict::AppliedPodSet& applied = outcome.applied;
    if (!applied.manifest->is_merged() || applied.live == nullptr || applied.template_changed ||
        std::ranges::any_of(applied.pods,
                            [](const predict::OwnPod& own) { return own.pod->ready; }))
      return std::nullopt;
    const Meta& meta = applied.live->meta;
    predict::Health health = predict::HealthSurvey(state_.cluster(), meta.ns, meta.name)
                                 .of(*applied.live, outcome.wanted);
    return std::ranges::any_of(std::array{Sort::Refused, Sort::Rejected, Sort::Failing},
                               [&](Sort sort) { return health.is_chiefly(sort); })
               ? std::optional(std::move(health))
               : std::nullopt;
  }

  /// What would stop a pod that is not wanted now.
  static std::optional<prove::Failure> failure_in_waiting(const facts::PodSetFacts& set) {
    const predict::PodSetOutcome& outcome = set.outcome();
    const predict::AppliedPodSet& applied = outcome.applied;
    if ((!applied.unjudged.empty() && !applied.is_held) || applied.finished) return std::nullopt;
    std::optional<prove::Failure> failure =
        prove::diagnose(set, outcome.sample, {.pods = {outcome.sample.pod}, .count = 1});
    if (applied.is_held && failure && !failure->proved()) return std::nullopt;
    // Pools alone do not say which nodes a DaemonSet will have.
    const bool lacks_nodes =
        set.traits().one_per_node && set.facts().state().start().nodes().all().empty();
    return failure && failure->cluster && lacks_nodes ? std::nullopt : failure;
  }

  const predict::AppliedState& state_;
  predict::Prediction prediction_;
  facts::PossibleChanges changes_;
  std::optional<predict::Replay> next_;  ///< What the latest subject's evidence points into.
};

/// The findings on a pod set that runs only if the live fields that it leaves out stay.
std::optional<std::vector<Finding>> check_without_open_fields(
    const facts::Facts& facts, const predict::AppliedPodSet& applied) {
  predict::MergeChoice choice{applied.open_field_names(true)};
  append(choice.dropped, applied.open_field_names(false));
  // Dropping the count alone leaves one pod, which fits if the live count does.
  if (choice.dropped.empty() || choice.dropped == std::vector<std::string>{"replicas"})
    return std::nullopt;
  Batch alone(facts, {applied.manifest}, false, choice);
  const rules::Subject subject = alone.subject(alone.outcomes()[applied.index]);
  const auto* doubt =
      subject.failure ? std::get_if<facts::Uncertainty>(&subject.failure->diagnosis) : nullptr;
  if (doubt == nullptr || doubt->sort != facts::Doubt::LiveFields) return std::nullopt;
  return rules::check(subject);
}

/// What the batches of one run share, for the details that its options ask for.
struct Details {
  NodeMapper node_mapper;
  std::optional<Standings> standings;
};

/// For workloads that are applied together. Live autoscalers are judged beside the first batch.
Judgements judge_batch(const facts::Facts& facts, const std::vector<const Manifest*>& workloads,
                       const Options& options, Details& details, bool is_first) {
  facts.state().unknowns().undecided_claims.clear();  // No batch may see what an earlier one met.
  Judgements judged;
  Batch batch(facts, workloads, options.explain);
  NodeSet counted_nodes;
  for (const predict::PodSetOutcome& outcome : batch.outcomes()) {
    const predict::AppliedPodSet& applied = outcome.applied;
    rules::Subject subject = batch.subject(outcome);
    subject.wants_notes = options.wants_notes;
    WorkloadAssessment summary = summarise(subject);
    if (options.explain) summary.nodes = batch.survey(outcome);
    if (summary.verdict != Verdict::Unknown && !applied.refusal) {
      if (options.maps_nodes && summary.verdict != Verdict::Refused) {
        summary.map = details.node_mapper.map(batch.simulated(), outcome);
        summary.only_zone = only_zone_of(batch.simulated().overlay(), outcome);
      }
      if (options.counts_headroom && !applied.traits().one_per_node)
        summary.headrooms = {headroom_of(batch.simulated(), outcome)};
    }
    if (details.standings && outcome.sample.pod)
      summary.standing = std::make_shared<const Standing>(
          details.standings->of(batch.simulated(), outcome, counted_nodes));
    Judgement& judgement = judged.workloads[applied.manifest];
    judgement.assessment = applied.index == 0
                               ? std::move(summary)
                               : combined(std::move(judgement.assessment), std::move(summary));
    // What was decoded from refused fields is no ground for further findings.
    if (applied.refusal && applied.refusal->reason == predict::Refusal::Reason::InvalidObject)
      continue;

    if (const auto findings =
            subject.failure ? std::nullopt : check_without_open_fields(facts, applied)) {
      append(judgement.findings, *findings);
    } else {
      if (options.looks_ahead || subject.failure) batch.look_ahead(subject);
      append(judgement.findings, rules::check(subject));
    }
    if (options.looks_ahead)
      add_scale_limit(batch.changes(), outcome, &batch.simulated(), judged.scale_limits);
  }
  if (is_first) add_live_scale_limits(batch.changes(), judged.scale_limits);
  return judged;
}

/// Each thread applies the files for itself, which pays only for this many workloads.
constexpr size_t kLeastWorkloadsPerThread = 32;

}  // namespace

Judgements judge_workloads(const facts::Facts& facts, std::vector<const Manifest*> manifests,
                           const Options& options) {
  std::erase_if(manifests, [](const Manifest* one) { return one->as<Workload>() == nullptr; });
  Details details;
  if (options.gives_standings) details.standings.emplace(facts.state());
  if (!options.each || manifests.empty())
    return judge_batch(facts, manifests, options, details, true);

  std::vector<Judgements> alone(manifests.size());
  std::atomic<size_t> next = 0;
  const auto take_turns = [&](const facts::Facts& own) {
    for (size_t at = next++; at < manifests.size(); at = next++)
      alone[at] = judge_batch(own, {manifests[at]}, options, details, at == 0);
  };
  const predict::AppliedState& state = facts.state();
  // The node maps share one budget, which goes to the workloads in file order.
  const size_t threads = std::min<size_t>(options.maps_nodes ? 1 : options.threads,
                                          manifests.size() / kLeastWorkloadsPerThread);
  std::vector<std::future<std::unique_ptr<const predict::AppliedState>>> workers;
  while (workers.size() + 1 < threads) {
    workers.push_back(std::async(std::launch::async, [&] {
      auto own = std::make_unique<const predict::AppliedState>(
          state.cluster(), state.deploy(), state.settings(), options.checkpoint);
      take_turns(facts::Facts(*own));
      return own;
    }));
  }
  take_turns(facts);

  Judgements judged;
  for (auto& worker : workers)
    state.unknowns().merge(judged.states.emplace_back(worker.get())->unknowns());
  // From the end, since `merge` keeps what it has and the last namesake's limit counts.
  for (Judgements& one : std::views::reverse(alone)) {
    judged.workloads.merge(one.workloads);
    judged.scale_limits.merge(one.scale_limits);
  }
  return judged;
}

}  // namespace schedlint::engine
