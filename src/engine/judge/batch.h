#pragma once

#include <map>

#include <memory>
#include <vector>
#include "engine/engine.h"
#include "engine/judge/scale_limits.h"
#include "facts/facts.h"
#include "model/assessment.h"

namespace schedlint::engine {

struct Judgement {
  WorkloadAssessment assessment;
  std::vector<Finding> findings;
};

struct Judgements {
  std::map<const Manifest*, Judgement> workloads;
  ScaleLimits scale_limits;
  /// The other threads' states, which the limits point into.
  std::vector<std::unique_ptr<const predict::AppliedState>> states;
};

/// Predicts, proves and words what becomes of the workloads among the manifests. What any thread
/// could not check is noted in the state of `facts`.
Judgements judge_workloads(const facts::Facts& facts, std::vector<const Manifest*> manifests,
                           const Options& options);

}  // namespace schedlint::engine
