#include "rules/fields.h"
#include "rules/rule.h"
#include "rules/wording.h"
#include "schedule/predicates.h"

namespace schedlint::rules {
namespace {

void check_priority_inversion(const Subject& subject, Report& report) {
  const Pod& pod = subject.pod();
  if (!subject.is_placeable() || schedule::is_affinity_target(subject.end.objects(), pod, pod.meta))
    return;
  const std::vector<Placement> targets = schedule::affinity_targets(subject.end, pod);
  const auto is_lower = [&](Placement target) {
    return target.pod->spec->priority && target.pod->priority() < pod.priority();
  };
  if (targets.empty() || !pod.spec->priority || !std::ranges::all_of(targets, is_lower)) return;
  report.warn("depends on pods of lower priority")
      .at(affinity_path(0) / "labelSelector",
          fmt::format("matches pods of priority {}", targets.front().pod->priority()))
      .at(customary::kPodSpec / "priorityClassName", fmt::format("priority {}", pod.priority()))
      .note("its targets are " + pod_names(targets))
      .help("give them at least the same priority");
}

}  // namespace

extern const Rule kPriorityInversion{
    .id = "priority-inversion",
    .level = Level::Warning,
    .summary = "The pod needs affinity to pods of lower priority.",
    .why =
        "To preempt on a node, the scheduler first checks that the pod would fit with all pods of "
        "lower priority gone. That includes the pods that the affinity needs, so the pod cannot "
        "preempt on their nodes. Those pods can also be preempted by others.",
    .fix = "Give the pods that it needs at least the same priority.",
    .check = check_priority_inversion,
};

}  // namespace schedlint::rules
