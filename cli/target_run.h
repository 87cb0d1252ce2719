#pragma once

#include "cli/clusters.h"
#include "cli/settings.h"
#include "project/base_tree.h"

namespace schedlint::cli {

/// What all targets of one command share.
struct Command {
  const LintArguments& arguments;
  const Settings& settings;
  const project::BaseTree* base = nullptr;
  const std::map<std::filesystem::path, read::SourceTextPtr>* edited = nullptr;
};

/// Reads one target's manifests, and judges them against its cluster.
report::Results run_target(const Command& command, const policy::Target& target,
                           const LoadedCluster& loaded);

}  // namespace schedlint::cli
