#pragma once

#include <vector>
#include "model/assessment.h"
#include "model/unknowns.h"
#include "rules/subject.h"

namespace schedlint::engine {

/// One pod set's verdict and counts.
WorkloadAssessment summarise(const rules::Subject& subject);

/// A workload has the verdict of its worst pod set, and the pods of them all.
WorkloadAssessment combined(WorkloadAssessment worst, WorkloadAssessment other);

/// The unknowns that were met and the workloads that could not be judged, a sentence each.
/// `why_no_nodes` is empty if nodes are known.
std::vector<NotChecked> not_checked(const Unknowns& unknowns,
                                    const std::vector<WorkloadAssessment>& workloads,
                                    std::string_view why_no_nodes);

}  // namespace schedlint::engine
