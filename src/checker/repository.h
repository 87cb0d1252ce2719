#pragma once

#include "checker/base.h"
#include "checker/clusters.h"
#include "checker/settings.h"
#include "model/results.h"

namespace schedlint::checker {

/// What one command finds in a repository.
class DiscoveredRepository {
 public:
  /// Unless `renders_all`, a commit or `--base` limits rendering to what the change can reach.
  DiscoveredRepository(const Request& request, const Settings& settings, Clusters& clusters,
                       Base* base, const project::WorkspacePtr& workspace, bool renders_all);

  /// False for a repository of plain manifests.
  explicit operator bool() const { return discovery_.expansion != nullptr; }
  const project::Discovery& discovery() const { return discovery_; }
  /// The same search in the tree of `--base`. Null without one.
  const project::Discovery* earlier() const { return earlier_ ? &*earlier_ : nullptr; }

  struct Choice {
    const project::ReleaseGroup* group;
    policy::Target target;  ///< With what the command line overrides.
    bool is_live = false;
  };
  /// The groups that the command asks for, and that the change reaches.
  std::vector<Choice> choose_groups(std::vector<InputError>& errors) const;

  /// Whether the change bears on the release. True if the command is not about a change.
  bool concerns(const project::Release& release) const;
  /// The same for what keeps it from rendering: that is new, or the release itself has changed.
  bool answers_for_gaps(const project::Release& release) const;
  bool has_skipped() const;
  /// Whether the change touches a class, a quota or the like, which other releases feel.
  bool may_reach_all() const;

  /// Adds the coverage of the chosen groups, and what nothing deploys.
  void summarise(const std::vector<Choice>& chosen, Results& results) const;

 private:
  std::vector<std::string> snapshots_of(const policy::ClusterEntry* cluster) const;

  const Request& request_;
  const Settings& settings_;
  const project::Focus* changed_;  ///< Null if the request is not about a change.
  project::Discovery discovery_;
  std::optional<project::Discovery> earlier_;
};

}  // namespace schedlint::checker
