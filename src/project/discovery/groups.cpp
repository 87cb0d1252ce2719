#include "project/discovery/groups.h"

#include "model/collections.h"
#include "model/text.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

using Releases = std::vector<const Release*>;

bool may_run_pods(const Release* release) {
  return release->rendered.is_skipped || !release->rendered.gaps.empty() ||
         std::ranges::any_of(release->deploy.manifests,
                             [](const Manifest& one) { return !one.pod_sets().empty(); });
}

/// Those that give something which another gives too. `giver_of` says who answers for a release.
template <typename GiverOf, typename IdsOf>
auto rivals_among(const Releases& releases, const GiverOf& giver_of, const IdsOf& ids_of) {
  using Giver = decltype(giver_of(releases.front()));
  std::map<std::string, Giver> givers;
  std::set<Giver> rivals;
  for (const Release* release : releases) {
    for (const std::string& id : ids_of(*release)) {
      const Giver first = givers.emplace(id, giver_of(release)).first->second;
      if (first != giver_of(release)) rivals.insert({first, giver_of(release)});
    }
  }
  return rivals;
}

const Root* root_of(const Release* release) { return release->root.get(); }

/// `prod` for `values-prod.yaml`.
std::string variant_name(const Root& root) {
  const std::string stem = fs::path(root.guessed_values).stem();
  return stem.starts_with("values") ? stem.substr(std::min<size_t>(7, stem.size())) : stem;
}

/// Two roots that define the same Application or HelmRelease are for two clusters.
std::map<const Root*, std::string> sites_of(const Releases& releases) {
  const std::set<const Root*> rivals = rivals_among(releases, root_of, [](const Release& release) {
    if (release.is_root() || release.cluster != nullptr) return std::vector<std::string>();
    const ObjectName& name = release.needs.front().object;
    return std::vector{
        join({release.root->site, name.kind, name.ns, name.name, release.destination}, "\n")};
  });
  std::map<const Root*, std::string> sites;
  std::set<std::string> names;
  for (const Release* release : releases) {
    const Root* root = release->root.get();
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
std::vector<std::string> exclusive_ids(const Release& release) {
  std::vector<std::string> ids;
  for (const Manifest& manifest : release.deploy.manifests) {
    const Kind kind = manifest.meta().kind;
    if (is_workload(kind) || kind == Kind::ResourceQuota || kind == Kind::LimitRange)
      ids.push_back(manifest.meta().id().str());
  }
  return ids;
}

bool gives_prerequisite(const Release* release) {
  return std::ranges::any_of(release->deploy.manifests, [](const Manifest& one) {
    return contains(std::array{Kind::PriorityClass, Kind::RuntimeClass, Kind::StorageClass,
                               Kind::PersistentVolume, Kind::PersistentVolumeClaim},
                    one.meta().kind);
  });
}

/// By release, the one that leads its turn: itself if another release of its root defines the same
/// workload, the root's first if another root does, and otherwise null.
std::map<const Release*, const Release*> turns_of(const Releases& releases) {
  const std::set<const Root*> roots = rivals_among(releases, root_of, exclusive_ids);
  std::map<const Root*, Releases> by_root;
  for (const Release* release : releases) by_root[root_of(release)].push_back(release);
  std::map<const Release*, const Release*> turns;
  for (const auto& [root, own] : by_root) {
    const std::set<const Release*> rivals =
        rivals_among(own, [](const Release* release) { return release; }, exclusive_ids);
    const auto first = std::ranges::find_if(
        own, [&](const Release* release) { return !rivals.contains(release); });
    for (const Release* release : own)
      turns[release] = rivals.contains(release) ? release : roots.contains(root) ? *first : nullptr;
  }
  return turns;
}

/// What defines the same workload, such as two overlays of one base, cannot be one apply.
void add_alternatives(const ReleaseGroup& whole, std::vector<ReleaseGroup>& groups) {
  const std::map<const Release*, const Release*> turns = turns_of(whole.releases);
  Releases leaders;
  std::map<const Release*, Releases> members;
  std::set<const Release*> givers;  // The leaders of turns that give what others may need.
  for (const Release* release : whole.releases) {
    const Release* leader = turns.at(release);
    if (!members.contains(leader)) leaders.push_back(leader);
    members[leader].push_back(release);
    if (leader != nullptr && gives_prerequisite(release)) givers.insert(leader);
  }
  for (const Release* leader : leaders) {
    groups.push_back({.target = whole.target,
                      .releases = members.at(leader),
                      .context = leader != nullptr ? members[nullptr] : Releases(),
                      .alternative = leader,
                      .lacks_context = whole.lacks_context || givers.size() > givers.count(leader),
                      .is_unmapped = whole.is_unmapped});
  }
}

std::string settings_line(const ReleaseGroup& group) {
  const Release& first = *group.releases.front();
  std::vector<std::string> roots;
  for (const Release* release : group.releases)
    append_unique(roots, json_string(release->root->name));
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
  Releases releases;
  for (const auto& release : discovery.expansion->releases()) releases.push_back(release.get());
  const std::map<const Root*, std::string> sites = sites_of(releases);
  std::map<std::pair<bool, std::string>, ReleaseGroup> clusters;
  for (const Release* release : releases) {
    const std::string name = release->cluster != nullptr     ? release->cluster->target.name
                             : !release->destination.empty() ? release->destination
                             : sites.at(release->root.get()).empty()
                                 ? "in-cluster"
                                 : sites.at(release->root.get());
    ReleaseGroup& group = clusters[{release->cluster == nullptr, name}];
    group.target =
        release->cluster != nullptr ? release->cluster->target : policy::Target{.name = name};
    group.is_unmapped = release->cluster == nullptr;
    group.releases.push_back(release);
  }
  const auto wants_snapshot = [](const auto& entry) {
    return entry.second.is_unmapped && std::ranges::any_of(entry.second.releases, may_run_pods);
  };
  if (config.clusters.empty() && std::ranges::count_if(clusters, wants_snapshot) <= 1) {
    ReleaseGroup only{.releases = releases};
    if (const auto found = std::ranges::find_if(clusters, wants_snapshot);
        found != clusters.end()) {
      // Objects for another destination are kept out, though that may be the same cluster.
      for (const Release* release : releases) {
        if (contains(found->second.releases, release) || release->deploy.manifests.empty())
          continue;
        std::erase(only.releases, release);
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

const ReleaseGroup* counterpart_of(const ReleaseGroup& group, const Discovery& other) {
  const ReleaseGroup* found = nullptr;
  for (const ReleaseGroup& candidate : other.groups) {
    if (candidate.target.name != group.target.name) continue;
    const bool has_leader = group.alternative != nullptr &&
                            std::ranges::any_of(candidate.releases, [&](const Release* release) {
                              return release->key == group.alternative->key;
                            });
    if (has_leader || (group.alternative == nullptr && candidate.alternative == nullptr))
      found = &candidate;
  }
  return found;
}

}  // namespace schedlint::project
