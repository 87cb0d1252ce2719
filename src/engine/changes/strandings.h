#pragma once

#include "engine/engine.h"
#include "predict/apply/applied_state.h"

namespace schedlint::engine {

struct Strandings {
  /// For each changed or deleted object that strands a workload. They are not located yet.
  std::vector<std::pair<Manifest, std::vector<Finding>>> findings;
  std::vector<NotChecked> not_checked;

  /// Removes and gives the findings on one manifest of the release.
  std::vector<Finding> take(const Manifest& manifest);
};

/// Judges the running workloads as if their pods were replaced, before and after what the release
/// does to nodes, pools, classes and limits.
Strandings find_strandings(const predict::AppliedState& state, const Options& options);

}  // namespace schedlint::engine
