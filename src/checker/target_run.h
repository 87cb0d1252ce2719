#pragma once

#include "checker/repository.h"

namespace schedlint::checker {

/// What all targets of one command share.
struct Command {
  const Request& request;
  const Settings& settings;
  Base* base = nullptr;
  project::WorkspacePtr workspace;  ///< With the fixes so far.
  const DiscoveredRepository* repository = nullptr;
};

struct TargetResults {
  Results results;
  std::shared_ptr<const project::Expansion> expansion;  ///< That its findings were rendered from.
};

/// Reads one target's manifests, or takes those of a discovered `group`, and judges them against
/// its cluster.
TargetResults run_target(const Command& command, const policy::Target& target,
                         const project::ReleaseGroup* group, const LoadedCluster& loaded);

}  // namespace schedlint::checker
