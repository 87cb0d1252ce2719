#pragma once

#include <memory>

#include "cli/arguments.h"
#include "cluster/cluster.h"
#include "policy/config.h"

namespace schedlint::cli {

struct LoadedCluster {
  std::vector<std::string> files;
  Cluster cluster;  ///< Empty after an error, since half a cluster could prove what is false.
  std::vector<InputError> errors;
};

/// From the snapshots, or else from the live cluster if the arguments ask for that.
std::unique_ptr<LoadedCluster> load_cluster(const std::vector<std::string>& snapshots,
                                            const LintArguments& arguments);

/// Adds `stale-snapshot`, or says that the age is not known.
void check_age(const LoadedCluster& loaded, const policy::Config& config, Assessment& assessment);

}  // namespace schedlint::cli
