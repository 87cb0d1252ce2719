#include "checker/base.h"

#include "engine/engine.h"
#include "model/collections.h"

namespace schedlint::checker {

Base::Base(const Request& request, const Settings& today)
    : tree(request.base, today.workspace->vendored()),
      workspace(std::make_shared<const project::Workspace>(tree, today.workspace->options())),
      config(today.config),
      todays_files_(today.files()),
      clusters_(tree, request) {
  const read::SourceTextPtr text = tree.load_if_readable(todays_files_.identity(today.file));
  if (!text) return;
  std::vector<InputError> errors;
  policy::Config own =
      policy::read_config({today.file, std::string(text->text())}, engine::known_rules(), errors);
  if (errors.empty()) config = std::move(own);
}

project::Sources Base::read(policy::Target target, const project::Reading& today) const {
  for (std::vector<std::string>* paths : {&target.paths, &target.chart.values}) {
    // A path may lead through a link that is new, or is not committed.
    for (std::string& path : *paths) path = project::shown_name(todays_files_.identity(path));
    std::erase_if(*paths, [&](const std::string& path) {
      return !tree.exists(path) &&
             !workspace->options().piped.contains(todays_files_.identity(path));
    });
  }
  if (target.paths.empty()) return {};
  project::Reading then{config, workspace, today.claimed, today.server, today.is_search};
  for (const std::string& file : config.side_files()) then.claimed.insert(tree.identity(file));
  return project::read_sources(target, then);
}

std::vector<std::string> Base::snapshots_of(const std::string& cluster) const {
  for (const policy::ClusterEntry& entry : config.clusters) {
    if (entry.target.name == cluster && !entry.target.snapshots.empty())
      return entry.target.snapshots;
  }
  return config.unnamed.snapshots;
}

const Cluster* Base::cluster_if_other(const std::vector<std::string>& snapshots,
                                      const std::vector<std::string>& todays) {
  const auto ids = transformed(snapshots, [&](auto& one) { return todays_files_.identity(one); });
  if (snapshots.empty() || todays.empty() || (snapshots == todays && !changed().touches(ids)))
    return nullptr;
  const LoadedCluster& loaded = clusters_.load(snapshots, false);
  return loaded.errors.empty() ? &loaded.cluster : nullptr;
}

const project::Focus& Base::changed() {
  return changed_ ? *changed_ : changed_.emplace(todays_files_, tree.changed_files());
}

}  // namespace schedlint::checker
