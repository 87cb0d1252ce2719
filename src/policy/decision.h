#pragma once

#include <vector>

#include "model/assessment.h"

namespace schedlint::policy {

/// Any error rejects; otherwise any warning warns.
Decision decide(const std::vector<Finding>& findings);

}  // namespace schedlint::policy
