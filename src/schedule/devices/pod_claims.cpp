#include "schedule/devices/pod_claims.h"

#include "cel/selector.h"
#include "model/collections.h"
#include "model/text.h"
#include "schedule/node_predicates.h"

namespace schedlint::schedule {

namespace {

/// The API server has accepted it without the fields that today's forms need.
bool has_newer_form(const DeviceClaimSpec& spec) {
  return std::ranges::any_of(spec.constraints,
                             [](auto& one) { return one.attribute.name.empty(); }) ||
         std::ranges::any_of(spec.all_choices(),
                             [](auto* one) { return one->device_class.empty(); });
}

}  // namespace

PodClaims::PodClaims(const ClusterOverlay& overlay, const Pod& pod) {
  if (!pod.spec->resource_claims.empty() && !overlay.has(Feature::DynamicResourceAllocation)) {
    why_unchecked_ =
        "before Kubernetes 1.34, the API server drops resource claims unless a gate is on";
    return;
  }
  for (size_t entry = 0; entry < pod.spec->resource_claims.size(); ++entry)
    add_entry(overlay, pod, entry);
  for (const auto& [resource, amount] : pod.requests().others) {
    const DeviceClass* supplier = amount > 0 ? class_supplying(overlay, resource) : nullptr;
    if (supplier == nullptr) continue;
    const DeviceChoice choice{
        .name = resource.str(), .device_class = Symbol(supplier->meta.name), .count = amount};
    made_specs_.push_back({{{choice.name, {choice}}}});
    claims_.push_back({.source = &supplier->meta,
                       .spec = &made_specs_.back(),
                       .name = pod.meta.qualified_name() + "-extended-resources",
                       .extended_resource = resource});
  }
  for (const WantedClaim& claim : claims_) {
    for (const DeviceChoice* choice : claim.spec->all_choices()) check_selectors(overlay, *choice);
    if (has_newer_form(*claim.spec))
      why_unchecked_ =
          claim.source->title() + " has a request or a constraint that schedlint does not know";
  }
  if (claims_.empty()) return;
  shows(overlay, Kind::ResourceSlice);
  // Without it every device counts as free, which the summary says.
  overlay.shows(Kind::ResourceClaim, pod.meta.ns);
}

bool PodClaims::shows(const ClusterOverlay& overlay, Kind kind, const Symbol& ns) {
  const bool is_shown = overlay.shows(kind, ns);
  if (!is_shown && why_unchecked_.empty())
    why_unchecked_ = "the snapshot does not show the devices that it claims";
  return is_shown;
}

void PodClaims::add_entry(const ClusterOverlay& overlay, const Pod& pod, size_t entry) {
  const PodResourceClaim& written = pod.spec->resource_claims[entry];
  const Symbol& ns = pod.meta.ns;
  const auto* shared = overlay.objects().find<ResourceClaim>(ns, written.claim.view());
  const auto* pattern =
      overlay.objects().find<ResourceClaimTemplate>(ns, written.claim_template.view());
  if (written.claim.empty() && written.claim_template.empty()) {
    why_unchecked_ = "an entry of its `resourceClaims` names no claim and no template";
  } else if (shared != nullptr && !shared->meta.deleting) {
    if (!contains(claims_, shared, &WantedClaim::shared))
      claims_.push_back(
          {&shared->meta, &shared->spec, shared->meta.qualified_name(), entry, shared});
  } else if (pattern != nullptr) {
    claims_.push_back({&pattern->meta, &pattern->spec,
                       fmt::format("{}-{}", pod.meta.qualified_name(), written.name), entry});
  } else if (shows(overlay,
                   written.claim.empty() ? Kind::ResourceClaimTemplate : Kind::ResourceClaim, ns) &&
             !missing_entry_) {
    missing_entry_ = entry;
  }
}

void PodClaims::check_selectors(const ClusterOverlay& overlay, const DeviceChoice& choice) {
  std::vector<std::string> selectors = choice.selectors;
  if (const auto* device_class = overlay.objects().find<DeviceClass>(choice.device_class.view())) {
    append(selectors, device_class->selectors);
  } else {
    shows(overlay, Kind::DeviceClass);
  }
  for (const std::string& text : selectors) {
    if (const cel::DeviceSelector selector(text); selector.fault() != nullptr)
      why_unchecked_ = fmt::format("schedlint cannot evaluate a selector of its request {} ({})",
                                   quote(choice.name), selector.fault()->message);
  }
}

bool may_need_devices(const ClusterOverlay& overlay, const PodSpec& spec) {
  return !spec.resource_claims.empty() ||
         std::ranges::any_of(spec.footprint.requests.others, [&](const auto& one) {
           return one.second > 0 && class_supplying(overlay, one.first) != nullptr;
         });
}

const DeviceClass* class_supplying(const ClusterOverlay& overlay, const Symbol& resource) {
  constexpr std::string_view kByClassName = "deviceclass.resource.kubernetes.io/";
  if (resource.view().starts_with(kByClassName) &&
      overlay.has(Feature::ExtendedResourcesFromDevices))
    return overlay.objects().find<DeviceClass>(resource.view().substr(kByClassName.size()));
  // The API server keeps the field only where the feature is on.
  const DeviceClass* newest = nullptr;
  for (const DeviceClass* one : overlay.objects().list<DeviceClass>()) {
    if (one->extended_resource == resource &&
        (newest == nullptr || one->meta.created > newest->meta.created))
      newest = one;
  }
  return newest;
}

const DeviceChoice* choice_without_class(const Catalog& objects, const DeviceClaimSpec& spec) {
  for (const DeviceChoice* choice : spec.all_choices()) {
    if (objects.find<DeviceClass>(choice->device_class.view()) == nullptr) return choice;
  }
  return nullptr;
}

NodeSet nodes_reaching(const NodeIndex& nodes, const DeviceAllocation& allocation) {
  return allocation.node_terms ? nodes_matching_any(nodes, *allocation.node_terms) : nodes.all();
}

}  // namespace schedlint::schedule
