#include "rules/budgets.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

/// Why no pod can ever be evicted; empty if one can.
std::string why_no_eviction(const DisruptionBudget& budget, const BudgetedPods& pods) {
  if (pods.most == 0 && (pods.has_other_pods || !pods.workloads.empty())) return {};
  if (budget.max_unavailable)
    return budget.max_unavailable->value == 0 ? "it lets no pod be unavailable" : "";
  if (!budget.min_available) return {};
  const CountOrPercent& least = *budget.min_available;
  if (least.percent && least.value >= 100) return "it needs every pod to be available";
  if (pods.most == 0 || pods.has_other_pods || least.rounded_up(pods.most) < pods.most) return {};
  return fmt::format("it needs {} to be available, and selects {}",
                     count_of(least.rounded_up(pods.most), "pod"), pods.most);
}

void check_budget_allows_no_eviction(const ObjectSubject& subject, Report& report) {
  const auto* budget = subject.manifest.as<DisruptionBudget>();
  if (budget == nullptr || !budget->selector) return;
  const BudgetedPods pods = budgeted_pods(subject.state(), *budget);
  std::vector<const DisruptionBudget*> others;
  for (const Labels& labels : pods.labels)
    append(others, subject.state().objects().selecting<DisruptionBudget>(budget->meta.ns, labels));
  for (const DisruptionBudget* other : others) {
    if (other->meta.name == budget->meta.name || subject.state().plan().may_prune(other->meta))
      continue;
    report
        .warn(
            fmt::format("never allows an eviction: {} selects the same pods", other->meta.title()))
        .at({"spec", "selector"}, "the API server evicts no pod that has two budgets")
        .help("narrow one of the selectors, or delete one of the budgets");
    return;
  }
  const std::string why = why_no_eviction(*budget, pods);
  if (why.empty()) return;
  report.warn("never allows an eviction: " + why)
      .at({"spec", budget->max_unavailable ? "maxUnavailable" : "minAvailable"},
          "every drain of its pods' nodes hangs")
      .note(pods.workloads.empty() ? "" : "it selects the pods of " + sample(pods.workloads))
      .help(budget->max_unavailable || budget->min_available->percent
                ? "use `maxUnavailable: 1`"
                : "use `maxUnavailable: 1`, or add a replica");
}

}  // namespace

extern const Rule kBudgetAllowsNoEviction{
    .id = "budget-allows-no-eviction",
    .level = Level::Warning,
    .needs = Needs::Nothing,
    .summary = "A PodDisruptionBudget can never allow an eviction.",
    .why =
        "The workload deploys and runs. Then every drain of its nodes hangs, and so does every "
        "upgrade and scale-down.",
    .fix =
        "Use `maxUnavailable: 1`, or run more replicas than the budget needs. Give each pod only "
        "one budget.",
    .limits =
        "The budget must be in the files. A workload with an autoscaler is checked at its "
        "`maxReplicas`. If you block drains on purpose, waive the rule.",
    .check_object = check_budget_allows_no_eviction,
};

}  // namespace schedlint::rules
