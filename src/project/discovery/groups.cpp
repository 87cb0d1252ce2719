#include "project/discovery/groups.h"

#include "model/collections.h"
#include "model/text.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

using Apps = std::vector<const App*>;

bool may_run_pods(const App* app) {
  return app->rendered.is_skipped || !app->rendered.gaps.empty() ||
         std::ranges::any_of(app->release.manifests,
                             [](const Manifest& one) { return !one.pod_sets().empty(); });
}

/// Those that give something which another gives too. `giver_of` says who answers for an app.
template <typename GiverOf, typename IdsOf>
auto rivals_among(const Apps& apps, const GiverOf& giver_of, const IdsOf& ids_of) {
  using Giver = decltype(giver_of(apps.front()));
  std::map<std::string, Giver> givers;
  std::set<Giver> rivals;
  for (const App* app : apps) {
    for (const std::string& id : ids_of(*app)) {
      const Giver first = givers.emplace(id, giver_of(app)).first->second;
      if (first != giver_of(app)) rivals.insert({first, giver_of(app)});
    }
  }
  return rivals;
}

const Root* root_of(const App* app) { return app->root.get(); }

/// `prod` for `values-prod.yaml`.
std::string variant_name(const Root& root) {
  const std::string stem = fs::path(root.guessed_values).stem();
  return stem.starts_with("values") ? stem.substr(std::min<size_t>(7, stem.size())) : stem;
}

/// Two roots that define the same Application or HelmRelease are for two clusters.
std::map<const Root*, std::string> sites_of(const Apps& apps) {
  const std::set<const Root*> rivals = rivals_among(apps, root_of, [](const App& app) {
    if (app.is_root() || app.cluster != nullptr) return std::vector<std::string>();
    const ObjectName& name = app.needs.front().object;
    return std::vector{
        join({app.root->site, name.kind, name.ns, name.name, app.destination}, "\n")};
  });
  std::map<const Root*, std::string> sites;
  std::set<std::string> names;
  for (const App* app : apps) {
    const Root* root = app->root.get();
    const std::string& site = sites[root] =
        rivals.contains(root) ? either(variant_name(*root), root->name) : root->site;
    if (!site.empty()) names.insert(site);
  }
  if (names.size() == 1) {
    for (auto& [root, site] : sites) site = *names.begin();
  }
  return sites;
}

/// The objects of which a cluster can have only one form.
std::vector<std::string> exclusive_ids(const App& app) {
  std::vector<std::string> ids;
  for (const Manifest& manifest : app.release.manifests) {
    const Kind kind = manifest.meta().kind;
    if (is_workload(kind) || kind == Kind::ResourceQuota || kind == Kind::LimitRange)
      ids.push_back(manifest.meta().id());
  }
  return ids;
}

bool gives_prerequisite(const App* app) {
  return std::ranges::any_of(app->release.manifests, [](const Manifest& one) {
    return contains(std::array{Kind::PriorityClass, Kind::RuntimeClass, Kind::StorageClass,
                               Kind::PersistentVolume, Kind::PersistentVolumeClaim},
                    one.meta().kind);
  });
}

/// By app, the one that leads its turn: itself if another app of its root defines the same
/// workload, the root's first if another root does, and otherwise null.
std::map<const App*, const App*> turns_of(const Apps& apps) {
  const std::set<const Root*> roots = rivals_among(apps, root_of, exclusive_ids);
  std::map<const Root*, Apps> by_root;
  for (const App* app : apps) by_root[root_of(app)].push_back(app);
  std::map<const App*, const App*> turns;
  for (const auto& [root, own] : by_root) {
    const std::set<const App*> rivals =
        rivals_among(own, [](const App* app) { return app; }, exclusive_ids);
    const auto first =
        std::ranges::find_if(own, [&](const App* app) { return !rivals.contains(app); });
    for (const App* app : own)
      turns[app] = rivals.contains(app) ? app : roots.contains(root) ? *first : nullptr;
  }
  return turns;
}

/// What defines the same workload, such as two overlays of one base, cannot be one apply.
void add_alternatives(const AppGroup& whole, std::vector<AppGroup>& groups) {
  const std::map<const App*, const App*> turns = turns_of(whole.apps);
  Apps leaders;
  for (const App* app : whole.apps) append_unique(leaders, turns.at(app));
  for (const App* leader : leaders) {
    AppGroup& group = groups.emplace_back(whole);
    group.alternative = leader;
    group.apps.clear();
    for (const App* app : whole.apps) {
      if (turns.at(app) == leader) {
        group.apps.push_back(app);
      } else if (turns.at(app) == nullptr) {
        group.context.push_back(app);
      } else {
        group.lacks_context |= gives_prerequisite(app);
      }
    }
  }
}

std::string settings_line(const AppGroup& group) {
  const App& first = *group.apps.front();
  std::vector<std::string> roots;
  for (const App* app : group.apps) append_unique(roots, json_string(app->root->name));
  std::string where = fmt::format("roots: [{}]", join(roots, ", "));
  if (!first.destination.empty()) {
    where = fmt::format("destinations: [{}]", json_string(first.destination));
  } else if (!first.root->environment.empty()) {
    where = "environment: " + json_string(first.root->environment);
  }
  if (!first.root->guessed_values.empty() && first.destination.empty())
    where += ", values: " +
             json_string((fs::path(first.root->name) / first.root->guessed_values).native());
  return fmt::format("  - {{name: {}, {}, snapshot: FILE}}", json_string(group.target.name), where);
}

}  // namespace

void group_by_cluster(Discovery& discovery, const policy::Config& config) {
  Apps apps;
  for (const auto& app : discovery.expansion->apps()) apps.push_back(app.get());
  const std::map<const Root*, std::string> sites = sites_of(apps);
  std::map<std::pair<bool, std::string>, AppGroup> clusters;
  for (const App* app : apps) {
    const std::string name = app->cluster != nullptr             ? app->cluster->target.name
                             : !app->destination.empty()         ? app->destination
                             : sites.at(app->root.get()).empty() ? "in-cluster"
                                                                 : sites.at(app->root.get());
    AppGroup& group = clusters[{app->cluster == nullptr, name}];
    group.target = app->cluster != nullptr ? app->cluster->target : policy::Target{.name = name};
    group.is_unmapped = app->cluster == nullptr;
    group.apps.push_back(app);
  }
  const auto wants_snapshot = [](const auto& entry) {
    return entry.second.is_unmapped && std::ranges::any_of(entry.second.apps, may_run_pods);
  };
  if (config.clusters.empty() && std::ranges::count_if(clusters, wants_snapshot) <= 1) {
    AppGroup only{.apps = apps};
    if (const auto found = std::ranges::find_if(clusters, wants_snapshot);
        found != clusters.end()) {
      // Objects for another destination are kept out, though that may be the same cluster.
      for (const App* app : apps) {
        if (contains(found->second.apps, app) || app->release.manifests.empty()) continue;
        std::erase(only.apps, app);
        only.lacks_context = true;
      }
    }
    add_alternatives(only, discovery.groups);
    return;
  }
  for (auto& entry : clusters) {
    if (wants_snapshot(entry)) discovery.settings_to_add.push_back(settings_line(entry.second));
    add_alternatives(entry.second, discovery.groups);
  }
  if (!discovery.settings_to_add.empty() && config.clusters.empty())
    discovery.settings_to_add.insert(discovery.settings_to_add.begin(), "clusters:");
}

const AppGroup* counterpart_of(const AppGroup& group, const Discovery& other) {
  const AppGroup* found = nullptr;
  for (const AppGroup& candidate : other.groups) {
    if (candidate.target.name != group.target.name) continue;
    const bool has_leader =
        group.alternative != nullptr && std::ranges::any_of(candidate.apps, [&](const App* app) {
          return app->key == group.alternative->key;
        });
    if (has_leader || (group.alternative == nullptr && candidate.alternative == nullptr))
      found = &candidate;
  }
  return found;
}

}  // namespace schedlint::project
