#pragma once

#include "model/plan.h"
#include "predict/disruption/displacement.h"

namespace schedlint::engine {

/// One scenario of a change, in words. It lists the pods of `ns`, or all if that is empty.
Plan plan_of(const predict::Displacement& scenario, const NodeChange& change, const Symbol& ns);

}  // namespace schedlint::engine
