#pragma once

#include <map>

#include "engine/capacity/node_map.h"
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
  NodeMapper node_mapper;
  bool has_live_limits =
      false;  ///< Those of live targets are looked for once, beside the first batch.
};

/// Predicts, proves and words what becomes of workloads that are applied together.
void judge_batch(const facts::Facts& facts, const std::vector<const Manifest*>& workloads,
                 const Options& options, Judgements& judged);

}  // namespace schedlint::engine
