#include "model/scheduler_profile.h"

namespace schedlint {
namespace {

// From pkg/scheduler/apis/config/v1/default_plugins.go.
constexpr std::array<PluginInfo, kPluginCount> kPluginRows{{
    {PluginId::NodeUnschedulable, "NodeUnschedulable"},
    {PluginId::TaintToleration, "TaintToleration", 3},
    {PluginId::NodeAffinity, "NodeAffinity", 2},
    {PluginId::NodePorts, "NodePorts"},
    {PluginId::NodeResourcesFit, "NodeResourcesFit", 1},
    {PluginId::VolumeRestrictions, "VolumeRestrictions"},
    {PluginId::NodeVolumeLimits, "NodeVolumeLimits"},
    {PluginId::VolumeBinding, "VolumeBinding", 1},
    {PluginId::VolumeZone, "VolumeZone"},
    {PluginId::PodTopologySpread, "PodTopologySpread", 2},
    {PluginId::InterPodAffinity, "InterPodAffinity", 2},
    {PluginId::DynamicResources, "DynamicResources", 2},
    {PluginId::NodeDeclaredFeatures, "NodeDeclaredFeatures"},
    {PluginId::DefaultPreemption, "DefaultPreemption"},
    {PluginId::BalancedAllocation, "NodeResourcesBalancedAllocation", 1},
    {PluginId::ImageLocality, "ImageLocality", 1},
}};

}  // namespace

std::span<const PluginInfo> all_plugins() { return kPluginRows; }

SchedulerProfile::SchedulerProfile()
    : post_filters{PluginId::DynamicResources, PluginId::DefaultPreemption} {
  for (const PluginInfo& plugin : kPluginRows) {
    if (plugin.is_filter()) filters.push_back(plugin.id);
    weights.at(static_cast<size_t>(plugin.id)) = plugin.weight;
  }
  pre_filters = filters;
}

Resources SchedulerProfile::counted(Resources requests) const {
  if (ignored_resources.empty() && ignored_resource_groups.empty()) return requests;
  for (const Symbol& resource : requests.names()) {
    const std::string_view group = resource.view().substr(0, resource.view().find('/'));
    if (is_extended_resource(resource) &&
        (contains(ignored_resources, resource) || contains(ignored_resource_groups, group)))
      requests.others.erase(resource);
  }
  return requests;
}

const SchedulerProfile* ControlPlaneSettings::find_profile(const Symbol& scheduler) const {
  const auto found = std::ranges::find(profiles, scheduler, &SchedulerProfile::name);
  return found != profiles.end() ? &*found : nullptr;
}

const SchedulerProfile& ControlPlaneSettings::profile_for(const Symbol& scheduler) const {
  static const SchedulerProfile kDefault;
  const SchedulerProfile* found = find_profile(scheduler);
  if (found == nullptr) found = find_profile({});
  return found != nullptr ? *found : kDefault;
}

}  // namespace schedlint
