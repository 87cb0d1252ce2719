#pragma once

#include <array>

#include "schedule/filter.h"

namespace schedlint::schedule {

extern const Plugin kNodeUnschedulable;
extern const Plugin kTaintToleration;
extern const Plugin kNodeAffinity;
extern const Plugin kNodePorts;
extern const Plugin kNodeResourcesFit;
extern const Plugin kVolumeRestrictions;
extern const Plugin kNodeVolumeLimits;
extern const Plugin kVolumeBinding;
extern const Plugin kVolumeZone;
extern const Plugin kPodTopologySpread;
extern const Plugin kInterPodAffinity;
extern const Plugin kDynamicResources;
extern const Plugin kNodeDeclaredFeatures;

/// In the order of `PluginId`. NodeName is absent, because a pod that names its node is never
/// scheduled.
inline constexpr std::array kPlugins{
    &kNodeUnschedulable,    &kTaintToleration,    &kNodeAffinity,     &kNodePorts,
    &kNodeResourcesFit,     &kVolumeRestrictions, &kNodeVolumeLimits, &kVolumeBinding,
    &kVolumeZone,           &kPodTopologySpread,  &kInterPodAffinity, &kDynamicResources,
    &kNodeDeclaredFeatures,
};
static_assert(kPlugins.size() == kFilterCount);

}  // namespace schedlint::schedule
