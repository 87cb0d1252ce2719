// Mirrors pkg/quota/v1/evaluator/core/pods.go and persistent_volume_claims.go.

#include "predict/admission/quotas.h"

#include "model/footprint.h"
#include "model/text.h"
#include "model/well_known.h"
#include "predict/admission/device_claims.h"
#include "predict/controllers/claims.h"
#include "schedule/volumes.h"

namespace schedlint::predict {
namespace {

const Quantity kOne = Quantity::from_units(1);

bool looks_across_namespaces(const PodTerms& terms) {
  return std::ranges::any_of(terms.lists(), [](const std::vector<PodTerm>* list) {
    return !std::ranges::all_of(*list, &PodTerm::own_namespace_only);
  });
}

bool in_scope(const Requirement& scope, const PodSpec& spec) {
  if (scope.key == "Terminating") return spec.has_deadline;
  if (scope.key == "NotTerminating") return !spec.has_deadline;
  if (scope.key == "BestEffort") return qos_class(spec) == "BestEffort";
  if (scope.key == "NotBestEffort") return qos_class(spec) != "BestEffort";
  if (scope.key == "CrossNamespacePodAffinity") return looks_across_namespaces(spec.terms);
  return scope.key == "PriorityClass" &&
         scope.accepts(spec.priority_class.empty() ? nullptr : &spec.priority_class);
}

template <typename Counts>
ResourceList claims_cost(const Catalog& objects, const ResourceQuota& quota, const Pod& pod,
                         Counts counts) {
  ResourceList cost;
  for (const PodVolume& volume : pod.volumes) {
    if (!quota.scopes.empty() || !counts(volume)) continue;
    if (const std::optional<Claim> claim = claim_for(objects, pod, volume)) {
      add_to(cost, claim_cost(*claim));
    }
  }
  return cost;
}

ResourceList unmade_claims_cost(const Catalog& objects, const ResourceQuota& quota, const Pod& pod,
                                bool ephemeral) {
  return claims_cost(objects, quota, pod, [&](const PodVolume& volume) {
    return volume.ephemeral == ephemeral && schedule::claim_of(objects, pod, volume) == nullptr;
  });
}

ResourceList likely_claims_cost(const ClusterOverlay& overlay, const ResourceQuota& quota,
                                const Pod& pod) {
  ResourceList cost = ephemeral_claims_cost(overlay, quota, pod);
  add_to(cost, scheduler_claim_cost(overlay, quota, pod));
  return cost;
}

std::optional<Refusal> unstated_for(const ResourceQuota& quota, const Pod& pod) {
  const PodSpec& spec = *pod.spec;
  if (spec.resources != ResourceNeeds() || quota_cost(quota, pod).empty()) return std::nullopt;
  for (const auto& [limited, hard] : quota.hard) {
    const std::vector<std::string_view> parts = split(limited.view(), ".");
    const Symbol name(parts.back());
    if (parts.size() > 2 || (name != known::kCpu && name != known::kMemory)) continue;
    const ResourceSide side =
        parts[0] == "limits" ? &ResourceNeeds::limits : &ResourceNeeds::requests;
    for (const bool init : {false, true}) {
      const std::vector<Container>& list = init ? spec.init_containers : spec.containers;
      for (size_t at = 0; at < list.size(); ++at) {
        if ((list[at].resources.*side).contains(name)) continue;
        return Refusal{
            Refusal::Reason::Quota,
            fmt::format("failed quota: {}: must specify {} for: {}", quota.meta.name, limited,
                        list[at].name),
            customary::kPodSpec / (init ? "initContainers" : "containers") / at / "resources",
            quota.meta.name, limited};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

ResourceList claim_cost(const Claim& claim) {
  ResourceList cost{{Symbol("count/persistentvolumeclaims"), kOne}};
  for (const std::string& prefix :
       {std::string(), claim.class_name() + ".storageclass.storage.k8s.io/"}) {
    cost[Symbol(prefix + "persistentvolumeclaims")] = kOne;
    cost[Symbol(prefix + "requests.storage")] = claim.spec.size;
  }
  return cost;
}

std::optional<Refusal> quota_excess(const ResourceQuota& quota, const ResourceList& used,
                                    const ResourceList& cost) {
  std::array<std::vector<std::string>, 3> columns;
  Symbol first;
  for (const auto& [name, hard] : quota.hard) {
    if (!cost.get(name).is_positive() || used.get(name) + cost.get(name) <= hard) continue;
    if (first.empty()) first = name;
    columns[0].push_back(fmt::format("{}={}", name, cost.get(name).str()));
    columns[1].push_back(fmt::format("{}={}", name, used.get(name).str()));
    columns[2].push_back(fmt::format("{}={}", name, hard.str()));
  }
  if (first.empty()) return std::nullopt;
  return Refusal{.reason = Refusal::Reason::Quota,
                 .message = fmt::format("exceeded quota: {}, requested: {}, used: {}, limited: {}",
                                        quota.meta.name, join(columns[0], ","),
                                        join(columns[1], ","), join(columns[2], ",")),
                 .field = customary::kReplicas,
                 .by = quota.meta.name,
                 .resource = first,
                 .exceeds_quota = true};
}

ResourceList quota_cost(const ResourceQuota& quota, const Pod& pod) {
  const PodSpec& spec = *pod.spec;
  if (!std::ranges::all_of(quota.scopes, [&](auto& scope) { return in_scope(scope, spec); })) {
    return {};
  }
  ResourceList cost{{Symbol("count/pods"), kOne}};
  if (pod.finished) return cost;
  cost[known::kPods] = kOne;
  for (const auto& [name, amount] : pod_total(spec, &ResourceNeeds::requests)) {
    cost[Symbol("requests." + name.str())] = amount;
    if (!is_extended_resource(name)) cost[name] = amount;
  }
  for (const auto& [name, amount] : pod_total(spec, &ResourceNeeds::limits)) {
    if (is_extended_resource(name) || is_huge_pages(name)) continue;
    cost[Symbol("limits." + name.str())] = amount;
  }
  return cost;
}

ResourceList ephemeral_claims_cost(const ClusterOverlay& overlay, const ResourceQuota& quota,
                                   const Pod& pod) {
  ResourceList cost =
      claims_cost(overlay.objects(), quota, pod, std::mem_fn(&PodVolume::ephemeral));
  add_to(cost, device_claims_cost(overlay, quota, pod));
  return cost;
}

ResourceList quota_cost_with_claims(const Catalog& objects, const ResourceQuota& quota,
                                    const Pod& pod) {
  ResourceList cost = quota_cost(quota, pod);
  add_to(cost, unmade_claims_cost(objects, quota, pod, false));
  return cost;
}

std::optional<Refusal> unstated_resources(const AppliedState& state, const AppliedPodSet& applied,
                                          const Pod& pod) {
  for (const ResourceQuota* quota :
       state.limits_on<ResourceQuota>(*applied.manifest, applied.admission)) {
    if (auto refusal = unstated_for(*quota, pod)) return refusal;
  }
  return std::nullopt;
}

ResourceList& QuotaLedger::used(const ResourceQuota& quota) {
  const auto [entry, is_new] = used_.try_emplace(quota.meta.qualified_name());
  if (!is_new) return entry->second;
  const auto [at_start, is_uncounted] = state_->quota_usage().try_emplace(&quota);
  ResourceList& total = at_start->second;
  if (!is_uncounted) return entry->second = total;
  const Symbol& ns = quota.meta.ns;
  for (const PodPtr& pod : state_->cluster().pods_in(ns)) {
    add_to(total, quota_cost(quota, *pod));
    // A pod that waits for its claim is ahead of ours.
    if (!pod->finished) add_to(total, unmade_claims_cost(state_->objects(), quota, *pod, true));
    add_to(total, device_claims_cost(state_->start(), quota, *pod));
    if (!pod->node_name.empty()) add_to(total, scheduler_claim_cost(state_->start(), quota, *pod));
  }
  if (quota.scopes.empty()) {
    for (const Claim* claim : state_->objects().list<Claim>(ns)) {
      if (state_->refusal_of(claim->meta) == nullptr) add_to(total, claim_cost(*claim));
    }
    for (const ResourceClaim* claim : state_->objects().list<ResourceClaim>(ns)) {
      if (!claim->meta.owner.is(Kind::Pod))
        add_to(total, device_claim_cost(state_->start(), claim->spec));
    }
  }
  raise_to(total, quota.used);  // It also counts what the snapshot leaves out.
  return entry->second = total;
}

std::optional<Refusal> QuotaLedger::refusal(const Catalog& objects, const AppliedPodSet& applied,
                                            const Pod& pod) {
  const auto quotas = state_->limits_on<ResourceQuota>(*applied.manifest, applied.admission);
  if (quotas.empty()) return std::nullopt;
  if (auto refusal = unstated_resources(*state_, applied, pod)) return refusal;
  // The pod is made before its ephemeral claims are.
  for (const bool is_of_claim : {false, true}) {
    for (const ResourceQuota* quota : quotas) {
      ResourceList cost = quota_cost_with_claims(objects, *quota, pod);
      if (is_of_claim) add_to(cost, likely_claims_cost(state_->start(), *quota, pod));
      std::optional<Refusal> refusal = quota_excess(*quota, used(*quota), cost);
      if (!refusal) continue;
      refusal->is_of_claim = is_of_claim;
      return refusal;
    }
  }
  return std::nullopt;
}

void QuotaLedger::charge_claims(const Catalog& objects, const Pod& pod) {
  for (const ResourceQuota* quota : state_->objects().list<ResourceQuota>(pod.meta.ns)) {
    add_to(used(*quota), unmade_claims_cost(objects, *quota, pod, false));
  }
}

void QuotaLedger::charge(const Pod& pod, int64_t sign) {
  for (const ResourceQuota* quota : state_->objects().list<ResourceQuota>(pod.meta.ns)) {
    ResourceList& total = used(*quota);
    ResourceList cost = quota_cost(*quota, pod);
    add_to(cost, likely_claims_cost(state_->start(), *quota, pod));
    for (const auto& [name, amount] : cost) total[name] += amount * sign;
  }
}

}  // namespace schedlint::predict
