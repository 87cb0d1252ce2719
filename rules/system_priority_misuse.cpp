#include "rules/rule.h"
#include "vendors/vendors.h"

namespace schedlint::rules {
namespace {

void check_system_priority_misuse(const Subject& subject, Report& report) {
  const Symbol& name = subject.written().priority_class;
  if (!built_in_priority(name.view()) || subject.traits().one_per_node ||
      vendors::is_infrastructure(subject.workload().meta.ns, subject.written()))
    return;
  const auto allowed = guardrails_for<require::Priority>(subject.state().settings().requirements,
                                                         subject.workload().meta);
  if (!allowed.empty() && allowed.front()->classes) return;  // `priority-not-allowed` decides.
  report.warn(fmt::format("uses {} outside kube-system", quote(name)))
      .at(customary::kPodSpec / "priorityClassName", "can preempt every ordinary pod")
      .help("unless the cluster cannot work without it, define a PriorityClass of its own");
}

}  // namespace

extern const Rule kSystemPriorityMisuse{
    .id = "system-priority-misuse",
    .level = Level::Warning,
    .needs = Needs::Nothing,
    .summary = "An application uses a system PriorityClass.",
    .why =
        "Its pods outrank every class that a user can define, and can preempt any of those pods.",
    .fix = "Define a class for it.",
    .limits =
        "It reports nothing for DaemonSets, for the namespaces and images of cluster "
        "infrastructure in data/infrastructure.json, and in a namespace whose classes the policy "
        "lists.",
    .check = check_system_priority_misuse,
};

}  // namespace schedlint::rules
