#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_pod_group_incomplete(const Subject& subject, const Failure& failure, Report& report) {
  const predict::GangShortfall& gang = subject.outcome.gang.value();
  report
      .fail(subject,
            fmt::format("its pod group needs {} pods at once, and only {} could have a node",
                        gang.needed, gang.placeable))
      .at_key(customary::kPodSpec /
              (failure.pod->spec->gang.group.empty() ? "schedulingGroup" : "workloadRef"))
      .help("run more pods of the group, or lower its `minCount`");
}

}  // namespace

extern const Rule kPodGroupIncomplete{
    .id = "pod-group-incomplete",
    .level = Level::Warning,
    .summary = "A pod group has fewer pods that can run than its `minCount`.",
    .why = "With gang scheduling no pod of a group gets a node until enough of them can.",
    .fix = "Raise the replicas or the parallelism, or lower `minCount`.",
    .limits =
        "It needs the gate `GenericWorkload` in `featureGates`, and the PodGroup or Workload in "
        "the files.",
    .check = on_failure<cause::GangTooSmall, check_pod_group_incomplete>,
};

}  // namespace schedlint::rules
