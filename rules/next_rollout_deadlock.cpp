#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

void check_next_rollout_deadlock(const Subject& subject, Report& report) {
  if (!subject.next_rollout || !subject.cure) return;
  const Contention held = contention(subject, *subject.next_rollout);
  Diagnostic finding = report.warn("will stall in its next update: its pods hold " + held.what);
  finding.at(strategy_path(subject), "no old pod will go first").note(describe_strategy(subject));
  if (held.field != strategy_path(subject))
    finding.at(held.field, "a new pod needs what they hold");
  if (!subject.state().unknown_autoscaler().empty() && !subject.traits().one_per_node) {
    finding.note(
        "an autoscaler may add a node for it; declare `nodePools` in .schedlint.yaml to have that "
        "checked");
  }
  finding.help("let an old pod go first:", strategy_snippet(subject, *subject.cure))
      .remedies(change_strategy(subject));
}

}  // namespace

extern const Rule kNextRolloutDeadlock{
    .id = "next-rollout-deadlock",
    .level = Level::Warning,
    .traits = {.foresees_failure = true},
    .summary = "The workload runs now, and its next update will stall.",
    .why =
        "Its pods fill every place that such a pod can have, and its strategy stops none before a "
        "new one runs. With up to three replicas, the default `maxUnavailable` of 25% rounds down "
        "to 0.",
    .fix =
        "Set the strategy that the finding prints. schedlint has checked that it lets the update "
        "finish.",
    .limits =
        "It assumes that the next update changes no scheduling field, and that the cluster stays "
        "as it is.",
    .check = check_next_rollout_deadlock,
};

}  // namespace schedlint::rules
