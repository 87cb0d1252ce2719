// Mirrors pkg/scheduler/apis/config/v1 and pkg/scheduler/framework/runtime/framework.go.

#include "model/text.h"
#include "policy/settings_reader.h"
#include "read/decode/decode.h"
#include "read/files.h"
#include "read/limits.h"
#include "read/syntax/parsers.h"
#include "read/validate/validate.h"
#include "vendors/data_files.h"

namespace schedlint::policy {
namespace {

using read::Field;

/// kube-scheduler's own, with no say in which node a pod gets.
constexpr auto kIdlePlugins = std::to_array<std::string_view>(
    {"SchedulingGates", "PrioritySort", "NodeName", "DefaultBinder", "GangScheduling"});

struct PluginEntry {
  std::string_view name;
  int32_t weight;

  bool operator==(std::string_view other) const { return name == other; }
};

const PluginInfo* plugin_named(std::string_view name) {
  const auto found = std::ranges::find(all_plugins(), name, &PluginInfo::name);
  return found != all_plugins().end() ? &*found : nullptr;
}

std::vector<PluginEntry> read_plugin_entries(Field list) {
  return decode_each(list, [](Field one) {
    read::validate_range(one["weight"], 0, 1'000'000);
    return PluginEntry{one.require("name").text(), std::max(one["weight"].int32().value_or(0), 1)};
  });
}

std::vector<PluginEntry> without_disabled(std::vector<PluginEntry> plugins, Field point) {
  const std::vector<PluginEntry> disabled = read_plugin_entries(point["disabled"]);
  std::erase_if(plugins, [&](const PluginEntry& one) {
    return contains(disabled, "*") || contains(disabled, one.name);
  });
  return plugins;
}

/// A default plugin that is enabled again keeps its place.
std::vector<PluginEntry> multi_point_plugins(Field point) {
  std::vector<PluginEntry> plugins;
  for (const PluginInfo& plugin : all_plugins()) plugins.push_back({plugin.name, plugin.weight});
  plugins = without_disabled(std::move(plugins), point);
  for (const PluginEntry& entry : read_plugin_entries(point["enabled"])) {
    const auto same = std::ranges::find(plugins, entry.name, &PluginEntry::name);
    (same != plugins.end() ? *same : plugins.emplace_back()) = entry;
  }
  return plugins;
}

/// A plugin that `multiPoint` has too moves to the front, and any other goes last.
std::vector<PluginEntry> plugins_at(Field point, const std::vector<PluginEntry>& multi_point) {
  std::vector<PluginEntry> inherited = without_disabled(multi_point, point);
  std::vector<PluginEntry> plugins = read_plugin_entries(point["enabled"]);
  const auto others = std::ranges::stable_partition(
      plugins, [&](const PluginEntry& one) { return contains(inherited, one.name); });
  std::erase_if(inherited, [&](const PluginEntry& one) { return contains(plugins, one.name); });
  plugins.insert(others.begin(), inherited.begin(), inherited.end());
  return plugins;
}

void read_plugins(Field points, SchedulerProfile& profile) {
  const std::vector<PluginEntry> multi_point = multi_point_plugins(points["multiPoint"]);
  for (const auto& [point, list] :
       {std::pair("preFilter", &profile.pre_filters), std::pair("filter", &profile.filters),
        std::pair("postFilter", &profile.post_filters)}) {
    const std::vector<PluginId> able = std::exchange(*list, {});
    for (const PluginEntry& entry : plugins_at(points[point], multi_point)) {
      const PluginInfo* plugin = plugin_named(entry.name);
      if (plugin != nullptr && contains(able, plugin->id)) append_unique(*list, plugin->id);
    }
  }
  profile.weights = {};
  for (const PluginEntry& entry : plugins_at(points["score"], multi_point)) {
    if (const PluginInfo* plugin = plugin_named(entry.name);
        plugin != nullptr && plugin->weight > 0)
      profile.weights.at(static_cast<size_t>(plugin->id)) = entry.weight;
  }
  for (const Field point : points.entries()) {
    for (const PluginEntry& entry : read_plugin_entries(point["enabled"])) {
      if (plugin_named(entry.name) == nullptr && !contains(kIdlePlugins, entry.name))
        append_unique(profile.extensions, "the plugin " + quote(entry.name));
    }
  }
}

ScoringStrategy read_scoring_strategy(Field strategy) {
  using Type = ScoringStrategy::Type;
  ScoringStrategy read{
      static_cast<Type>(strategy["type"]
                            .one_of({"LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"})
                            .value_or(0))};
  for (const Field resource : strategy["resources"].items()) {
    read::validate_range(resource["weight"], 0, 100);
    read.weights.emplace_back(resource.require("name").symbol(),
                              std::max(resource["weight"].int32().value_or(0), 1));
  }
  if (read.type != Type::RequestedToCapacityRatio) return read;
  for (const Field point : strategy.require("requestedToCapacityRatio").require("shape").items()) {
    const int64_t least = read.shape.empty() ? 0 : read.shape.back().utilization + 1;
    read::validate_range(point["utilization"], least, 100);
    read::validate_range(point["score"], 0, 10);
    read.shape.push_back({point["utilization"].int32().value_or(0),
                          int64_t{10} * point["score"].int32().value_or(0)});
  }
  return read;
}

void read_plugin_args(std::string_view plugin, Field args, SchedulerProfile& profile) {
  if (plugin == "NodeResourcesFit") {
    profile.strategy = read_scoring_strategy(args["scoringStrategy"]);
    profile.ignored_resources = read::decode_symbols(args["ignoredResources"]);
    profile.ignored_resource_groups = read::decode_symbols(args["ignoredResourceGroups"]);
  } else if (plugin == "NodeResourcesBalancedAllocation") {
    profile.balanced_resources =
        decode_each(args["resources"], [](Field one) { return one.require("name").symbol(); });
  } else if (plugin == "NodeAffinity") {
    read::decode_node_affinity(args["addedAffinity"], profile.added_node_terms,
                               profile.added_node_preferences);
  } else if (plugin == "PodTopologySpread") {
    if (args["defaultingType"].one_of({"System", "List"}) == 1)
      profile.default_spreads = decode_each(args["defaultConstraints"], read::decode_spread);
  } else if (plugin == "InterPodAffinity") {
    read::validate_range(args["hardPodAffinityWeight"], 0, 100);
    profile.hard_affinity_weight = args["hardPodAffinityWeight"].int32().value_or(1);
    profile.ignores_preferences_of_others = args["ignorePreferredTermsOfExistingPods"].flag();
  }
}

void read_extenders(Field list, SchedulerProfile& profile) {
  std::vector<Symbol> ignored;
  for (const Field extender : list.items()) {
    append_unique(profile.extensions, "an extender");
    for (const Field resource : extender["managedResources"].items()) {
      if (resource["ignoredByScheduler"].flag()) ignored.push_back(resource["name"].symbol());
    }
  }
  if (!ignored.empty()) profile.ignored_resources = std::move(ignored);
}

std::vector<SchedulerProfile> read_profiles(Field config) {
  config["kind"].one_of({"KubeSchedulerConfiguration"});
  if (!config["profiles"]) config.require("kind");
  std::vector<SchedulerProfile> profiles;
  for (const Field entry : config["profiles"].items()) {
    allow_keys(entry, {"schedulerName", "percentageOfNodesToScore", "plugins", "pluginConfig"});
    SchedulerProfile& profile = profiles.emplace_back();
    if (entry["schedulerName"].text() != "default-scheduler")
      profile.name = entry["schedulerName"].symbol();
    if (std::ranges::count(profiles, profile.name, &SchedulerProfile::name) > 1)
      entry.refuse("an earlier profile has this `schedulerName`");
    read_plugins(entry["plugins"], profile);
    for (const Field plugin : entry["pluginConfig"].items())
      read_plugin_args(plugin.require("name").text(), plugin["args"], profile);
  }
  if (profiles.empty()) profiles.emplace_back();
  for (SchedulerProfile& profile : profiles) read_extenders(config["extenders"], profile);
  return profiles;
}

}  // namespace

FeatureGates read_feature_gates(Field map) {
  allow_keys(map, known_feature_gates());
  FeatureGates gates;
  for (const Field gate : map.entries()) {
    if (gate) gates.emplace(gate.key(), gate.flag());
  }
  return gates;
}

std::vector<SchedulerProfile> read_scheduler_config(Field setting, const read::SourceText& text,
                                                    std::vector<InputError>& errors) {
  if (!setting) return {};
  if (setting.value()->type != read::Value::Type::String) return read_profiles(setting);
  const auto presets = read::parse_json(vendors::data_file("scheduler_presets.json"));
  std::vector<std::string> ids;
  for (const Field preset : setting.beside(presets->root).items()) {
    if (preset["id"].text() == setting.text()) return read_profiles(preset["config"]);
    ids.push_back(preset["id"].str());
  }
  const std::filesystem::path path =
      (std::filesystem::path(text.file()).parent_path() / setting.text()).lexically_normal();
  std::vector<SchedulerProfile> profiles;
  if (std::error_code unreadable; !std::filesystem::is_regular_file(path, unreadable)) {
    setting.refuse("there is no file or preset " + quote(setting.text()),
                   "the presets are " + join(ids, ", "));
  } else if (const auto file = read::disk().load(path, read::limits::kManifestBytes, errors)) {
    read_settings_file(*file, errors, [&](Field root) { profiles = read_profiles(root); });
  }
  return profiles;
}

}  // namespace schedlint::policy
