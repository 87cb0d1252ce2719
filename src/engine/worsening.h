#pragma once

#include <set>
#include <string>

#include "model/assessment.h"

namespace schedlint::engine {

/// The ids of the workloads that lack more pods than they did.
std::set<std::string> worse_off(const Assessment& before, const Assessment& after);

/// Drops the findings that `before` had too, but for the failures of workloads that are worse off.
/// Gives their number.
size_t drop_what_is_no_worse(const Assessment& before, Assessment& after);

}  // namespace schedlint::engine
