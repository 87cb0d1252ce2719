#pragma once

#include "cli/repository.h"

namespace schedlint::cli {

/// What all targets of one command share.
struct Command {
  const LintArguments& arguments;
  const Settings& settings;
  Base* base = nullptr;
  const project::Edits& edits;
  const DiscoveredRepository* repository = nullptr;
};

struct TargetResults {
  report::Results results;
  std::shared_ptr<const project::Expansion> expansion;  ///< That its findings were rendered from.
};

/// Reads one target's manifests, or takes those of a discovered `group`, and judges them against
/// its cluster.
TargetResults run_target(const Command& command, const policy::Target& target,
                         const project::ReleaseGroup* group, const LoadedCluster& loaded);

}  // namespace schedlint::cli
