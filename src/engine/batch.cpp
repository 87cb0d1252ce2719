#include "engine/batch.h"

#include "predict/prediction.h"
#include "prove/proof.h"
#include "rules/registry.h"
#include "schedule/scheduler.h"

namespace schedlint::engine {
namespace {

using predict::Reading;
using predict::Run;
using prove::Failure;
using rules::Stakes;
using rules::Subject;

/// The batch in one reading of the inputs.
class Outcome {
 public:
  Outcome(const predict::Stage& stage, const std::vector<const Manifest*>& workloads,
          Reading reading, bool explain)
      : stage_(stage),
        prediction_(predict::predict(stage, workloads, reading, explain)),
        outlook_(stage, prediction_.runs) {}

  const std::deque<Run>& runs() const { return prediction_.runs; }

  /// With its failure, if it has one.
  Subject subject(size_t index) {
    const Run& run = runs()[index];
    Subject subject{outlook_, run, world().trial()};
    if (run.plan.refusal) {
      subject.failure = {
          .obstacle = {prove::Cause::Refusal},
          .doubt = run.plan.refusal->lasting ? prove::Doubt::None : prove::Doubt::Passing,
          .pod = run.sample.pod,
          .refusal = run.plan.refusal};
    } else if (!run.plan.unjudged.empty() || run.wanted == 0) {
      subject.stakes = Stakes::Idle;
      subject.failure = failure_in_waiting(run);
    } else if (!stage_.knows_nodes()) {
      const bool runs_already = !run.plan.pods.empty() && !run.plan.may_remove_pods() &&
                                std::ssize(run.plan.pods) >= run.wanted;
      if (!runs_already)
        subject.failure = prove::intrinsic_failure(outlook_, run, run.sample,
                                                   is_batch(run.plan.kind()) ? 1 : run.wanted);
    } else if (run.falls_short()) {
      if (is_batch(run.plan.kind()) && !run.placed.empty()) subject.stakes = Stakes::Turns;
      subject.failure = prove::diagnose(outlook_, world(), run);
      if (is_left_to_scheduler(run))
        subject.scheduler_message = schedule::failure_message(world().trial(), *run.stuck->pod);
    }
    return subject;
  }

  void look_ahead(Subject& subject) {
    if (subject.failure) {
      if (subject.failure->rollout) subject.cure = predict::curing_strategy(world(), subject.run);
      return;
    }
    next_ = predict::stalled_next_rollout(world(), subject.run);
    if (!next_ || !next_->run->stuck) return;
    subject.next_rollout = prove::blame(outlook_, next_->world, *next_->run, *next_->run->stuck);
    subject.cure = predict::curing_strategy(next_->world, *next_->run);
  }

  std::vector<NodeOpinion> survey(const Run& run) {
    if (is_left_to_scheduler(run)) return schedule::survey_nodes(world().trial(), *run.stuck->pod);
    return run.first_look;
  }

 private:
  predict::World& world() { return prediction_.world; }

  static bool is_left_to_scheduler(const Run& run) {
    return run.stuck && !run.stuck->refusal && run.stuck->pod->node_name.empty() &&
           !run.out_of_steps;
  }

  /// What would stop a pod that is not wanted now, or is not the default scheduler's to place.
  std::optional<Failure> failure_in_waiting(const Run& run) const {
    if (!run.plan.unjudged.empty() || run.plan.finished) return std::nullopt;
    if (auto failure = prove::intrinsic_failure(outlook_, run, run.sample, 1)) return failure;
    if (!stage_.knows_nodes() ||
        (run.plan.kind() == Kind::DaemonSet && stage_.start().nodes().all().empty()))
      return std::nullopt;
    return prove::bound(outlook_, run, {.pods = {run.sample.pod}, .count = 1});
  }

  const predict::Stage& stage_;
  predict::Prediction prediction_;
  prove::Outlook outlook_;
  std::optional<predict::Replay> next_;  ///< What the latest subject's evidence points into.
};

bool is_proved(const Subject& subject) {
  return subject.failure && subject.failure->proved() && subject.stakes == Stakes::WantedPods;
}

template <typename T>
bool is_met_in_two_forms(const predict::Stage& stage, const Manifest& manifest,
                         const Symbol& name) {
  return stage.met_by<T>(manifest, name, Reading::Alternative) !=
         stage.met_by<T>(manifest, name, Reading::Likely);
}

/// Whether the two readings could differ for this workload.
bool is_ambiguous(const predict::Stage& stage, const Run& run) {
  const Manifest& manifest = *run.plan.manifest;
  auto quotas = stage.limits_on<ResourceQuota>(manifest, Reading::Alternative);
  std::ranges::reverse(quotas);
  return !run.plan.unowned.empty() || run.plan.may_be_unchanged ||
         is_met_in_two_forms<Namespace>(stage, manifest, manifest.meta().ns) ||
         is_met_in_two_forms<RuntimeClass>(stage, manifest, run.sample.pod->spec->runtime_class) ||
         quotas != stage.limits_on<ResourceQuota>(manifest, Reading::Likely) ||
         stage.limits_on<LimitRange>(manifest, Reading::Alternative) !=
             stage.limits_on<LimitRange>(manifest, Reading::Likely);
}

/// LimitRanges give their defaults in any order, and the readings try only two.
bool has_untried_defaults(const predict::Stage& stage, const predict::Plan& plan) {
  const auto gives_defaults = [](const LimitRange* range) {
    return std::ranges::any_of(
        range->items, [](const LimitRange::Item& item) { return !item.defaults.requests.empty(); });
  };
  return !plan.refusal &&
         std::ranges::count_if(stage.limits_on<LimitRange>(*plan.manifest, Reading::Likely),
                               gives_defaults) > 2;
}

std::pair<Verdict, std::string> verdict_of(const Subject& subject) {
  const Run& run = subject.run;
  if (subject.failure && subject.stakes != Stakes::Idle) {
    const auto& refusal = run.stuck ? run.stuck->refusal : subject.failure->refusal;
    return refusal && !refusal->of_ephemeral_claim ? std::pair(Verdict::Refused, refusal->message)
                                                   : std::pair(Verdict::Pending, std::string());
  }
  if (!run.plan.unjudged.empty()) return {Verdict::Unknown, run.plan.unjudged};
  if (!subject.stage().knows_nodes()) return {Verdict::Unknown, std::string(kNoNodesKnown)};
  if (subject.kind() == Kind::DaemonSet && !subject.stage().cluster().knows(Kind::Node)) {
    return {Verdict::Unknown, "pools alone do not say which nodes a DaemonSet will have"};
  }
  if (run.falls_short()) {
    return {Verdict::Unknown, run.out_of_steps ? "placing all its pods would pass the step budget"
                                               : "its update waits for pods that are not ready"};
  }
  if (!run.victims.empty()) return {Verdict::Preempts, {}};
  return {run.pools.empty() ? Verdict::Fits : Verdict::ScalesUp, {}};
}

WorkloadAssessment summarise(const Subject& subject) {
  const Run& run = subject.run;
  WorkloadAssessment summary{.meta = run.plan.workload.meta,
                             .proven = is_proved(subject),
                             .replicas = run.wanted,
                             .placed = std::ssize(run.placed),
                             .scheduler_message = subject.scheduler_message,
                             .pools = run.pools};
  for (const auto* pods : {&run.plan.pods, &run.plan.ending}) {
    summary.running += std::ranges::count_if(
        *pods, [](const predict::OwnPod& own) { return own.node && !own.pod->meta.deleting; });
  }
  if (run.plan.relabelled) summary.running = 1;
  std::tie(summary.verdict, summary.reason) = verdict_of(subject);
  for (const schedule::Victim& victim : run.victims)
    summary.victims.push_back(victim.placement.pod->meta.qualified_name());
  std::ranges::sort(summary.victims);
  return summary;
}

}  // namespace

std::map<const Manifest*, Judgement> judge_batch(const predict::Stage& stage,
                                                 const std::vector<const Manifest*>& workloads,
                                                 bool explain) {
  Outcome likely(stage, workloads, Reading::Likely, explain);
  const bool ambiguous =
      std::ranges::any_of(likely.runs(), [&](const Run& run) { return is_ambiguous(stage, run); });
  std::map<Reading, Outcome> others;
  const auto read_as = [&](Reading reading, size_t index) {
    return others.try_emplace(reading, stage, workloads, reading, false)
        .first->second.subject(index);
  };

  std::map<const Manifest*, Judgement> judged;
  for (size_t index = 0; index < workloads.size(); ++index) {
    Subject subject = likely.subject(index);
    const predict::Plan& plan = subject.plan();
    const auto fails_as = [&](Reading reading) { return is_proved(read_as(reading, index)); };
    if (ambiguous && subject.failure && is_proved(subject) &&
        (has_untried_defaults(stage, plan) || !fails_as(Reading::Alternative) ||
         (plan.unowned.size() > 1 && !fails_as(Reading::Lenient)))) {
      subject.failure->doubt = prove::Doubt::OtherReading;
    }
    Judgement& judgement = judged[workloads[index]];
    judgement = {.assessment = summarise(subject),
                 .leans_on_live_object = plan.leans_on_live_object()};
    if (explain) judgement.assessment.nodes = likely.survey(subject.run);
    // What was decoded from refused fields is no ground for further findings.
    if (plan.refusal && plan.refusal->reason == predict::Refusal::Reason::InvalidObject) continue;

    if (!subject.failure && !plan.unowned.empty()) {
      // It runs only if the live fields that it leaves out stay.
      if (Subject other = read_as(Reading::Alternative, index); other.failure && is_proved(other)) {
        other.failure->doubt = prove::Doubt::OtherReading;
        judgement.findings = rules::check(other);
        continue;
      }
    }
    likely.look_ahead(subject);
    judgement.findings = rules::check(subject);
  }
  return judged;
}

}  // namespace schedlint::engine
