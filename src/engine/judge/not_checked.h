#pragma once

#include <vector>

#include "model/assessment.h"
#include "model/unknowns.h"

namespace schedlint::engine {

/// The unknowns that were met and the workloads that could not be judged, a sentence each.
/// `why_no_nodes` is empty if nodes are known.
std::vector<NotChecked> not_checked(const Unknowns& unknowns,
                                    const std::vector<WorkloadAssessment>& workloads,
                                    std::string_view why_no_nodes);

}  // namespace schedlint::engine
