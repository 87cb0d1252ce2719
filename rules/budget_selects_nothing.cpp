#include "facts/best_case.h"
#include "model/text.h"
#include "rules/budgets.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_budget_selects_nothing(const ObjectSubject& subject, Report& report) {
  const auto* budget = subject.manifest.as<DisruptionBudget>();
  if (budget == nullptr) return;
  const predict::AppliedState& state = subject.state();
  const Symbol& ns = budget->meta.ns;
  if (!budget->selector) {
    report.warn("selects no pod: it has no `selector`")
        .at_key({"spec"})
        .help("give it the selector of its workload");
    return;
  }
  const BudgetedPods pods = budgeted_pods(state, *budget);
  if (pods.most > 0 || pods.has_other_pods || !pods.workloads.empty() ||
      state.deploy().incomplete || !state.cluster().knows(Kind::Pod, ns) ||
      !state.suppliers().bringing(Addition::Pods).empty())
    return;
  // A workload that is scaled to 0 has no pod to show its labels.
  for (const Kind kind : {Kind::Deployment, Kind::StatefulSet}) {
    for (const auto* live : state.cluster().objects().list<Workload>(ns, kind)) {
      if (state.manifest_of(live->meta) == nullptr &&
          budget->selector->matches(live->pod_set().pod.labels))
        return;
    }
  }
  if (facts::tells_replicas_apart(budget->selector)) return;
  report
      .warn(fmt::format("selects no pod: none in {} has {}", quote(ns),
                        quote(budget->selector->str())))
      .at_key({"spec", "selector"}, "it protects nothing")
      .help("give it the labels of the workload's pod template");
}

}  // namespace

extern const Rule kBudgetSelectsNothing{
    .id = "budget-selects-nothing",
    .level = Level::Warning,
    .needs = Needs::Snapshot,
    .summary = "A PodDisruptionBudget selects no pod of the files or the cluster.",
    .why = "The workload looks protected, and a drain may evict all of its pods at once.",
    .fix = "Give the budget the labels of the workload's pod template.",
    .limits =
        "It needs a snapshot with pods. It reports nothing if a custom resource in the files may "
        "create pods.",
    .check_object = check_budget_selects_nothing,
};

}  // namespace schedlint::rules
