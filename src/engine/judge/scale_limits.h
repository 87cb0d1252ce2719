#pragma once

#include <map>

#include "predict/prediction.h"
#include "rules/subject.h"

namespace schedlint::engine {

/// Each HorizontalPodAutoscaler whose maximum is proved out of reach. It is filed under its own
/// manifest, or under its target's if only that is in the files.
using ScaleLimits = std::map<const Manifest*, rules::ScaleLimit>;

/// `end` is the predicted run's, if there was one: to see the pods fit there spares a proof.
void add_scale_limit(const facts::PossibleChanges& changes, const predict::PodSetOutcome& target,
                     predict::SimulatedCluster* end, ScaleLimits& limits);
/// For the files' autoscalers whose targets are only live.
void add_live_scale_limits(const facts::PossibleChanges& changes, ScaleLimits& limits);

}  // namespace schedlint::engine
