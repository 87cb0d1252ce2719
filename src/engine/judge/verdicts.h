#pragma once

#include "model/assessment.h"
#include "rules/subject.h"

namespace schedlint::engine {

/// One pod set's verdict and counts.
WorkloadAssessment summarise(const rules::Subject& subject);

/// A workload has the verdict of its worst pod set, and the pods of them all.
WorkloadAssessment combined(WorkloadAssessment worst, WorkloadAssessment other);

}  // namespace schedlint::engine
