#pragma once

#include <vector>

#include "model/assessment.h"

namespace schedlint::policy {

/// Any error rejects; otherwise any warning warns.
Decision decide(const std::vector<Finding>& findings);

/// Lowers each workload's decision to what its remaining findings call for.
void decide_again(Assessment& assessment);

}  // namespace schedlint::policy
