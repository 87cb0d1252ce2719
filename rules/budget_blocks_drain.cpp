#include "rules/disruption.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

using predict::Displacement;

/// What a drain asks of one budget.
struct BudgetUse {
  const DisruptionBudget* budget = nullptr;
  std::vector<Placement> pods;  ///< On the nodes that are drained.
  int64_t stranded = 0;         ///< Those whose successors get no node.
  const Displacement::Stall* stall = nullptr;
};
using BudgetUses = std::map<std::string, BudgetUse>;

BudgetUses budget_uses(const predict::AppliedState& state, const Displacement& scenario) {
  predict::Evictions evictions(state);
  BudgetUses uses;
  const auto use_of = [&](const DisruptionBudget* budget) -> BudgetUse& {
    return uses.try_emplace(budget->meta.qualified_name(), BudgetUse{budget}).first->second;
  };
  for (const Displacement::Displaced& one : scenario.displaced()) {
    if (one.cause != Displacement::Cause::NodeGone || one.goes_with_node || !one.was.pod->ready)
      continue;
    for (const DisruptionBudget* budget : evictions.budgets_of(*one.was.pod)) {
      use_of(budget).pods.push_back(one.was);
      use_of(budget).stranded += one.node ? 0 : 1;
    }
  }
  for (const Displacement::Stall& stall : scenario.stalls()) {
    BudgetUse& use = use_of(stall.budgets.front());
    append_unique(use.pods, stall.pod);
    if (use.stall == nullptr) use.stall = &stall;
  }
  return uses;
}

void report_blocked_drain(const BudgetUse& use, int64_t allowed, Report& report) {
  const DisruptionBudget& budget = *use.budget;
  const Displacement::Stall* stall = use.stall;
  const std::string_view drain =
      stall != nullptr && stall->step > 0 ? "the replacement" : "the drain";
  if (stall != nullptr && stall->budgets.size() > 1) {
    report
        .warn(fmt::format("would block {}: {} selects the same pods", drain,
                          stall->budgets[1]->meta.title()))
        .at({"spec", "selector"})
        .note("the API server evicts no pod that has two budgets, such as " +
              pod_names({stall->pod}))
        .help("narrow one of the selectors");
    return;
  }
  // At the limit, it depends on whether the stranded pods are evicted last.
  const bool is_sure =
      allowed == 0 || use.stranded > allowed || (stall != nullptr && stall->step > 0);
  std::string more;
  if (allowed > 0)
    more = use.stranded > 0
               ? fmt::format(", and {} of its pods would get no other node", use.stranded)
               : ", and an evicted pod would wait for a node";
  report
      .warn(fmt::format("{} block {}: it allows {}{}", is_sure ? "would" : "may", drain,
                        count_of(allowed, "disruption"), more))
      .at({"spec", budget.max_unavailable ? "maxUnavailable" : "minAvailable"})
      .note("its pods on those nodes are " + pod_names(use.pods))
      .help(allowed == 0 ? "allow a disruption, or add a replica" : "make room for its pods first");
}

void check_blocked_drain(const DisruptionSubject& subject, LiveReports& reports) {
  const Displacement* drain = subject.scenario(NodeState::Drained);
  if (drain == nullptr) return;
  // A drain that stalls does not show how many of the other pods would be stranded.
  const BudgetUses at_once = budget_uses(subject.state, subject.scenarios.front());
  for (auto [name, use] : budget_uses(subject.state, *drain)) {
    if (const auto all = at_once.find(name);
        all != at_once.end() && subject.scenarios.front().node_state() != NodeState::Unreachable)
      use.stranded = std::max(use.stranded, all->second.stranded);
    const int64_t allowed = predict::disruptions_allowed_now(subject.state, *use.budget);
    if (use.stall == nullptr && (std::ssize(use.pods) <= allowed || use.stranded < allowed))
      continue;
    const BudgetUse& blocked = use;
    reports.on(use.budget->meta,
               [&](Report& report) { report_blocked_drain(blocked, allowed, report); });
  }
}

}  // namespace

extern const Rule kBudgetBlocksDrain{
    .id = "budget-blocks-drain",
    .level = Level::Warning,
    .summary = "In a what-if: a PodDisruptionBudget would stop the nodes from being drained.",
    .why =
        "An evicted pod uses up one of the budget's disruptions until its replacement is ready. If "
        "the replacement gets no node, the drain waits for ever.",
    .fix = "Allow a disruption, add a replica, or make room for the replacement pods first.",
    .limits = "It checks only drains, since a budget cannot stop an outage or a NoExecute taint.",
    .check_disruption = check_blocked_drain,
};

}  // namespace schedlint::rules
