#pragma once

#include <array>
#include <span>

#include "model/collections.h"
#include "model/features.h"
#include "model/pod.h"

namespace schedlint {

/// kube-scheduler's own plugins that bear on placement. The filters come first, in their default
/// order.
enum class PluginId : uint8_t {
  NodeUnschedulable,
  TaintToleration,
  NodeAffinity,
  NodePorts,
  NodeResourcesFit,
  VolumeRestrictions,
  NodeVolumeLimits,
  VolumeBinding,
  VolumeZone,
  PodTopologySpread,
  InterPodAffinity,
  DynamicResources,
  NodeDeclaredFeatures,
  DefaultPreemption,
  BalancedAllocation,
  ImageLocality,
};
inline constexpr size_t kFilterCount = static_cast<size_t>(PluginId::DefaultPreemption);
inline constexpr size_t kPluginCount = static_cast<size_t>(PluginId::ImageLocality) + 1;

struct PluginInfo {
  PluginId id;
  std::string_view name;
  int32_t weight = 0;  ///< Of its score, by default; 0 if it has none.

  bool is_filter() const { return id < PluginId::DefaultPreemption; }
};
std::span<const PluginInfo> all_plugins();
inline std::string_view name_of(PluginId id) { return all_plugins()[static_cast<size_t>(id)].name; }

/// How NodeResourcesFit scores a node.
struct ScoringStrategy {
  enum class Type : uint8_t { LeastAllocated, MostAllocated, RequestedToCapacityRatio };
  struct Point {
    int64_t utilization;
    int64_t score;  ///< From 0 to 100.
  };

  Type type = Type::LeastAllocated;
  std::vector<std::pair<Symbol, int64_t>> weights;  ///< Empty for CPU and memory, 1 each.
  std::vector<Point> shape;
};

/// One profile of a KubeSchedulerConfiguration. A new one is the default profile.
struct SchedulerProfile {
  SchedulerProfile();

  Symbol name;  ///< Empty for `default-scheduler`.
  std::vector<PluginId> pre_filters;
  std::vector<PluginId> filters;  ///< In the order in which they run.
  std::vector<PluginId> post_filters;
  std::array<int32_t, kPluginCount> weights{};

  ScoringStrategy strategy;
  std::vector<Symbol> balanced_resources;  ///< Empty for CPU and memory.
  std::vector<Symbol> ignored_resources;
  std::vector<Symbol> ignored_resource_groups;
  std::optional<std::vector<NodeTerm>> added_node_terms;
  std::vector<NodePreference> added_node_preferences;
  std::optional<std::vector<Spread>> default_spreads;  ///< Unset for the system's.
  int32_t hard_affinity_weight = 1;
  bool ignores_preferences_of_others = false;
  /// Plugins of other names, and extenders, whose answers no snapshot shows.
  std::vector<std::string> extensions;

  bool runs(PluginId filter) const { return contains(filters, filter); }
  bool preempts() const { return contains(post_filters, PluginId::DefaultPreemption); }
  int32_t weight(PluginId id) const { return weights.at(static_cast<size_t>(id)); }
  /// Without the resources that NodeResourcesFit's filter is told to ignore.
  Resources counted(Resources requests) const;
};

/// How the control plane was started, which no object shows.
struct ControlPlaneSettings {
  FeatureGates feature_gates;
  std::vector<SchedulerProfile> profiles;

  /// Null if no profile has that name.
  const SchedulerProfile* find_profile(const Symbol& scheduler) const;
  /// Falls back on that of `default-scheduler`.
  const SchedulerProfile& profile_for(const Symbol& scheduler) const;
};

}  // namespace schedlint
