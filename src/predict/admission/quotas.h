#pragma once

#include <map>
#include <optional>
#include <string>

#include "predict/apply/applied_pod_set.h"

namespace schedlint::predict {

ResourceList claim_cost(const Claim& claim);
/// The refusal, if `cost` on top of `used` passes one of the quota's limits.
std::optional<Refusal> quota_excess(const ResourceQuota& quota, const ResourceList& used,
                                    const ResourceList& cost);

/// What a pod counts for in a quota, under the quota's own names. Empty if out of its scopes.
ResourceList quota_cost(const ResourceQuota& quota, const Pod& pod);
/// The same, with the claims that a StatefulSet must make before it makes the pod.
ResourceList quota_cost_with_claims(const Catalog& objects, const ResourceQuota& quota,
                                    const Pod& pod);
/// The claims for volumes and devices that are made after the pod, and go with it.
ResourceList ephemeral_claims_cost(const ClusterOverlay& overlay, const ResourceQuota& quota,
                                   const Pod& pod);

/// A quota on CPU or memory refuses a pod that does not state them.
std::optional<Refusal> unstated_resources(const AppliedState& state, const AppliedPodSet& applied,
                                          const Pod& pod);

/// The use of each quota as pods come and go.
class QuotaLedger {
 public:
  explicit QuotaLedger(const AppliedState& state) : state_(&state) {}

  std::optional<Refusal> refusal(const Catalog& objects, const AppliedPodSet& applied,
                                 const Pod& pod);
  /// Call before the pod's claims are made.
  void charge_claims(const Catalog& objects, const Pod& pod);
  void charge(const Pod& pod, int64_t sign);

 private:
  ResourceList& used(const ResourceQuota& quota);

  const AppliedState* state_;
  std::map<std::string, ResourceList> used_;
};

}  // namespace schedlint::predict
