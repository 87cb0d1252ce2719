#pragma once

#include "checker/clusters.h"
#include "checker/settings.h"
#include "model/assessment.h"
#include "project/base_tree.h"
#include "project/sources.h"

namespace schedlint::checker {

/// The repository at the merge base of HEAD and `--base`. Fixes do not change the base, so each of
/// its named targets is read and judged once.
class Base {
 public:
  struct Judged {
    project::Sources sources;
    Assessment assessment;
  };

  /// Throws std::runtime_error.
  Base(const Request& request, const Settings& today);

  /// Leaves out the target's paths that did not exist at the base.
  project::Sources read(policy::Target target, const project::Reading& today) const;
  /// The files that differ today.
  const project::Focus& changed();

  /// Those that its settings give the cluster of this name.
  std::vector<std::string> snapshots_of(const std::string& cluster) const;
  /// The cluster as its `snapshots` had it. Null if that is today's, or if it had none.
  const Cluster* cluster_if_other(const std::vector<std::string>& snapshots,
                                  const std::vector<std::string>& todays);

  project::BaseTree tree;
  project::WorkspacePtr workspace;
  policy::Config config;  ///< Today's, if the base had none that can be read.
  std::map<const policy::Target*, Judged> judged;  ///< By today's target.

 private:
  const FileSystem& todays_files_;
  Clusters clusters_;
  std::optional<project::Focus> changed_;
};

}  // namespace schedlint::checker
