// Mirrors pkg/quota/v1/evaluator/core/resource_claims.go and pkg/registry/resource/utils.go.

#include "predict/admission/device_claims.h"

#include "model/text.h"
#include "schedule/devices/pod_claims.h"

namespace schedlint::predict {
namespace {

Symbol devices_quota_key(std::string_view device_class) {
  return Symbol(fmt::format("{}.deviceclass.resource.k8s.io/devices", device_class));
}

}  // namespace

const DeviceClaimSpec* device_claim_spec(const Object& object) {
  if (const auto* claim = object_as<ResourceClaim>(&object)) return &claim->spec;
  const auto* pattern = object_as<ResourceClaimTemplate>(&object);
  return pattern != nullptr ? &pattern->spec : nullptr;
}

const DeviceChoice* refused_admin_access(const Catalog& objects, const Object& object) {
  const DeviceClaimSpec* spec = device_claim_spec(object);
  const auto* ns = spec != nullptr ? objects.find<Namespace>(meta_of(object).ns.view()) : nullptr;
  if (ns == nullptr || ns->meta.labels.get(kAdminAccessLabel) == "true") return nullptr;
  const std::vector<const DeviceChoice*> choices = spec->all_choices();
  const auto found = std::ranges::find(choices, true, &DeviceChoice::has_admin_access);
  return found != choices.end() ? *found : nullptr;
}

ResourceList device_claim_cost(const ClusterOverlay& overlay, const DeviceClaimSpec& spec) {
  ResourceList by_class;
  for (const DeviceRequest& request : spec.requests) {
    ResourceList most;
    for (const DeviceChoice& choice : request.choices)
      raise_to(most,
               {{choice.device_class,
                 Quantity::from_units(choice.wants_all ? kMostDevicesPerClaim : choice.count)}});
    add_to(by_class, most);
  }
  ResourceList cost{{Symbol("count/resourceclaims.resource.k8s.io"), Quantity::from_units(1)}};
  for (const auto& [name, count] : by_class) {
    cost[devices_quota_key(name.view())] = count;
    if (!overlay.has(Feature::ClaimsChargeResourceQuotas)) continue;
    cost[Symbol(fmt::format("requests.deviceclass.resource.kubernetes.io/{}", name))] = count;
    const auto* device_class = overlay.objects().find<DeviceClass>(name.view());
    if (device_class != nullptr && !device_class->extended_resource.empty())
      cost[Symbol(fmt::format("requests.{}", device_class->extended_resource))] += count;
  }
  return cost;
}

ResourceList device_claims_cost(const ClusterOverlay& overlay, const ResourceQuota& quota,
                                const Pod& pod) {
  ResourceList cost;
  if (!quota.scopes.empty() || pod.finished || !overlay.has(Feature::DynamicResourceAllocation))
    return cost;
  for (const PodResourceClaim& entry : pod.spec->resource_claims) {
    if (const auto* pattern =
            overlay.objects().find<ResourceClaimTemplate>(pod.meta.ns, entry.claim_template.view()))
      add_to(cost, device_claim_cost(overlay, pattern->spec));
  }
  return cost;
}

ResourceList scheduler_claim_cost(const ClusterOverlay& overlay, const ResourceQuota& quota,
                                  const Pod& pod) {
  ResourceList cost;
  if (!quota.scopes.empty() || pod.finished) return cost;
  const NodeIndex& nodes = overlay.nodes();
  for (const auto& one : pod.requests().others) {
    const DeviceClass* supplier = schedule::class_supplying(overlay, one.first);
    const auto offers_it = [&](NodeId node) { return nodes.allocatable(node).get(one.first) > 0; };
    if (supplier != nullptr && nodes.all().where(offers_it).empty())
      cost[devices_quota_key(supplier->meta.name)] += Quantity::from_units(one.second);
  }
  return cost;
}

}  // namespace schedlint::predict
