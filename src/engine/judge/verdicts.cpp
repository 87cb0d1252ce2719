#include "engine/judge/verdicts.h"

#include "model/text.h"
#include "schedule/devices/pod_claims.h"

namespace schedlint::engine {
namespace {

using predict::PodSetOutcome;
using rules::Impact;
using rules::Subject;

/// The prediction lets such claims pass on every node.
std::string why_devices_are_unchecked(const Subject& subject) {
  const auto is_new = [&](Placement one) { return subject.end.is_new(*one.pod); };
  if (!schedule::may_need_devices(subject.end, *subject.pod().spec) ||
      std::ranges::none_of(subject.outcome.placed, is_new))
    return {};
  const schedule::PodClaims claims(subject.end, subject.pod());
  for (const schedule::WantedClaim& claim : claims.all()) {
    if (subject.state().unknowns().undecided_claims.contains(claim.source->id()))
      return "schedlint cannot tell whether any devices meet its claims";
  }
  return claims.why_unchecked();
}

std::pair<Verdict, std::string> verdict_of(const Subject& subject) {
  const PodSetOutcome& outcome = subject.outcome;
  if (const UnknownField* field =
          outcome.applied.manifest->unknown_field(UnknownField::Shown::Default))
    return {Verdict::Unknown, field->why};
  if (subject.failure && subject.impact == Impact::NotDeployed)
    return {Verdict::Unknown, "this deploy does not apply it, because of " +
                                  quote(subject.applied().manifest->deploy.hook)};
  if (subject.failure && subject.impact != Impact::Idle && subject.impact != Impact::Held) {
    const auto& refusal = outcome.stuck ? outcome.stuck->refusal : subject.failure->refusal;
    return refusal && !refusal->leaves_pod_pending() ? std::pair(Verdict::Refused, refusal->message)
                                                     : std::pair(Verdict::Pending, std::string());
  }
  if (subject.wait) return {Verdict::Pending, {}};
  if (subject.outage && subject.outage->is_chiefly(predict::Ailment::Sort::Rejected))
    return {Verdict::Refused, subject.outage->ailments.front().reason};
  if (!outcome.applied.unjudged.empty()) return {Verdict::Unknown, outcome.applied.unjudged};
  if (!subject.state().knows_nodes()) return {Verdict::Unknown, std::string(kNoNodesKnown)};
  if (subject.traits().one_per_node && !subject.state().cluster().knows(Kind::Node)) {
    return {Verdict::Unknown, "pools alone do not say which nodes a DaemonSet will have"};
  }
  if (outcome.falls_short()) {
    return {Verdict::Unknown, outcome.out_of_steps
                                  ? "placing all its pods would pass the step budget"
                                  : "its update waits for pods that are not ready"};
  }
  if (std::string why = why_devices_are_unchecked(subject); !why.empty())
    return {Verdict::Unknown, std::move(why)};
  if (!outcome.victims.empty()) return {Verdict::Preempts, {}};
  return {outcome.pools.empty() ? Verdict::Fits : Verdict::ScalesUp, {}};
}

}  // namespace

WorkloadAssessment summarise(const Subject& subject) {
  const PodSetOutcome& outcome = subject.outcome;
  WorkloadAssessment summary{.meta = outcome.applied.workload().meta,
                             .proven = subject.failure && subject.failure->proved() &&
                                       subject.impact == Impact::WantedPods,
                             .replicas = outcome.wanted,
                             .placed = std::ssize(outcome.placed),
                             .scheduler_message = subject.scheduler_message,
                             .pools = outcome.pools};
  summary.running = outcome.applied.running;
  std::tie(summary.verdict, summary.reason) = verdict_of(subject);
  if (summary.fails() && !subject.failure)
    summary.placed = std::ranges::count_if(outcome.applied.pods, [](const predict::OwnPod& own) {
      return own.node && own.current && own.pod->ready;
    });
  for (const schedule::Victim& victim : outcome.victims)
    summary.victims.push_back(victim.placement.pod->meta.qualified_name());
  std::ranges::sort(summary.victims);
  return summary;
}

WorkloadAssessment combined(WorkloadAssessment worst, WorkloadAssessment other) {
  const auto gravity = [](const WorkloadAssessment& one) {
    return std::tuple(one.proven, one.fails(), one.verdict);
  };
  if (gravity(other) > gravity(worst)) std::swap(worst, other);
  worst.replicas += other.replicas;
  worst.placed += other.placed;
  worst.running += other.running;
  if (worst.only_zone != other.only_zone) worst.only_zone.clear();
  if (worst.standing && other.standing) {
    auto both = std::make_shared<Standing>(*worst.standing);
    both->include(*other.standing);
    worst.standing = std::move(both);
  }
  append(worst.victims, other.victims);
  append(worst.headrooms, other.headrooms);
  for (const std::string& pool : other.pools) append_unique(worst.pools, pool);
  return worst;
}

}  // namespace schedlint::engine
