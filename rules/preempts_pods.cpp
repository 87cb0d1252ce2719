#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

void check_preempts_pods(const Subject& subject, Report& report) {
  std::vector<Placement> all;
  std::vector<Placement> unowned;
  std::vector<std::string> budgets;
  for (const schedule::Victim& victim : subject.outcome.victims) {
    all.push_back(victim.placement);
    if (victim.placement.pod->meta.owner.empty()) unowned.push_back(victim.placement);
    if (!victim.broken_budget.empty()) append_unique(budgets, victim.broken_budget);
  }
  if (all.empty()) return;
  report
      .warn(fmt::format("evicts {} to make room: {}", count_of(std::ssize(all), "pod"),
                        pod_names(all)))
      .cause("no room")
      .at(customary::kPodSpec / "priorityClassName",
          fmt::format("priority {}", subject.pod().priority()))
      .note(unowned.empty() ? "" : "no controller will bring back " + pod_names(unowned))
      .note(budgets.empty() ? "" : "this breaks the disruption budget " + sample(budgets))
      .help("add room, or use a class with `preemptionPolicy: Never` to wait instead");
}

}  // namespace

extern const Rule kPreemptsPods{
    .id = "preempts-pods",
    .level = Level::Warning,
    .summary = "The pods get nodes only by evicting others.",
    .why =
        "The scheduler evicts pods of lower priority, even against a disruption budget. A victim "
        "with no controller is gone for good.",
    .fix = "Add room, lower the priority, or use a class with `preemptionPolicy: Never`.",
    .limits = "Where several nodes are equally good, the scheduler may choose other victims.",
    .check = check_preempts_pods,
};

}  // namespace schedlint::rules
