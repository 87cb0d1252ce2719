#include "facts/best_case.h"
#include "facts/possible_changes.h"
#include "facts/same_apply.h"
#include "predict/admission/quotas.h"

namespace schedlint::facts {
namespace {

/// The more lenient of the applied form and the one that pods meet if they outrun it. Nothing if
/// they may meet no such quota.
std::optional<ResourceList> surest_limits(const ResourceQuota& quota,
                                          const std::vector<const ResourceQuota*>& met_early,
                                          Premises& premises) {
  const auto early = std::ranges::find(
      met_early, quota.meta.name, [](const ResourceQuota* one) -> auto& { return one->meta.name; });
  const bool is_same =
      early != met_early.end() && (*early)->hard == quota.hard && (*early)->scopes == quota.scopes;
  if (is_same || !premises.allows(SameApply::about(quota.meta))) return quota.hard;
  if (early == met_early.end() || (*early)->scopes != quota.scopes) return std::nullopt;
  ResourceList hard;
  for (const auto& [name, amount] : quota.hard) {
    if (const Quantity* other = (*early)->hard.find(name)) hard[name] = std::max(amount, *other);
  }
  return hard;
}

/// A LimitRange or a default class that the snapshot does not show could take the pod out of scope.
bool may_leave_scope(const Facts& facts, const ResourceQuota& quota, const Pod& pod,
                     Premises& premises) {
  return std::ranges::any_of(quota.scopes, [&](const Requirement& scope) {
    return (scope.key == "BestEffort" &&
            premises.allows(facts.unseen(Kind::LimitRange, pod.meta.ns))) ||
           (scope.key == "PriorityClass" && pod.spec->priority_class.empty() &&
            premises.allows(facts.unseen(Kind::PriorityClass)));
  });
}

}  // namespace

std::vector<QuotaRoom> BestCaseCluster::quota_room() const {
  const predict::AppliedPodSet& applied = set_.outcome().applied;
  const auto quotas = state().limits_on<ResourceQuota>(*applied.manifest, {});
  if (quotas.empty() || demand_.count <= set_.already_admitted(demand_) ||
      may_add(Addition::Limits) || has_open_claims())
    return {};
  const auto met_early = state().limits_on<ResourceQuota>(*applied.manifest, {.is_early = true});
  const Catalog& objects = state().objects();

  std::vector<Placement> staying = demand_.current_pods;
  if (demand_.max_old_removed == 0 && old_.size() == demand_.old_pods.size())
    append(staying, demand_.old_pods);
  const bool has_new_claims = demand_.pods.size() == 1 &&
                              state().cluster().knows(Kind::PersistentVolumeClaim, pod().meta.ns);

  std::vector<QuotaRoom> rooms;
  for (const ResourceQuota* quota : quotas) {
    if ((!quota->scopes.empty() && !range_.is_exact()) ||
        may_leave_scope(set_.facts(), *quota, pod(), premises_))
      continue;
    ResourceList own;
    for (const Placement one : staying) {
      add_to(own, predict::quota_cost(*quota, *one.pod));
      add_to(own, predict::ephemeral_claims_cost(state().start(), *quota, *one.pod));
    }
    const ResourceList of_pod = has_new_claims
                                    ? predict::quota_cost_with_claims(objects, *quota, pod())
                                    : predict::quota_cost(*quota, pod());
    ResourceList cost = predict::ephemeral_claims_cost(state().start(), *quota, pod());
    add_to(cost, of_pod);
    for (const auto& [name, hard] :
         surest_limits(*quota, met_early, premises_).value_or(ResourceList())) {
      if (cost.get(name).is_positive())
        rooms.push_back({quota->meta.name, name, hard - own.get(name), cost.get(name),
                         !of_pod.get(name).is_positive()});
    }
  }
  return rooms;
}

}  // namespace schedlint::facts
