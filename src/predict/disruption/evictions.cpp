// Mirrors pkg/registry/core/pod/storage/eviction.go.
#include "predict/disruption/evictions.h"

#include "predict/apply/merge_objects.h"

namespace schedlint::predict {

int64_t disruptions_allowed_now(const AppliedState& state, const DisruptionBudget& budget) {
  return budget.has_status && state.manifest_of(budget.meta) == nullptr
             ? budget.disruptions_allowed
             : disruptions_allowed(budget, state.start());
}

const std::vector<const DisruptionBudget*>& Evictions::budgets_of(const Pod& pod) {
  const auto [found, is_new_pod] = by_pod_.try_emplace(&pod);
  if (!is_new_pod) return found->second;
  const auto [nearby, is_new] = by_namespace_.try_emplace(pod.meta.ns);
  if (is_new) nearby->second = state_.objects().list<DisruptionBudget>(pod.meta.ns);
  for (const DisruptionBudget* budget : nearby->second) {
    if (budget->selector && budget->selector->matches(pod.meta.labels))
      found->second.push_back(budget);
  }
  return found->second;
}

int64_t& Evictions::allowed(const DisruptionBudget& budget) {
  const auto [entry, is_new] = allowed_.try_emplace(&budget);
  if (is_new) entry->second = disruptions_allowed_now(state_, budget);
  return entry->second;
}

bool Evictions::allows(const Pod& pod) {
  const std::vector<const DisruptionBudget*>& budgets = budgets_of(pod);
  if (pod.meta.deleting || budgets.empty()) return true;
  if (budgets.size() > 1) return false;
  const DisruptionBudget& budget = *budgets.front();
  return allowed(budget) > 0 ||
         (!pod.ready && (budget.always_evicts_unready || !budget.lacks_healthy_pods));
}

void Evictions::count(const Pod& pod, int64_t change) {
  for (const DisruptionBudget* budget : budgets_of(pod)) allowed(*budget) += change;
}

}  // namespace schedlint::predict
