#pragma once

#include "predict/apply/applied_pod_set.h"

namespace schedlint::predict {

/// Why the API server refuses the merged workload as an update of the live one.
std::optional<Refusal> refusal_of_update(const AppliedState& state, const AppliedPodSet& applied);

/// The fields in which a claim, a volume or a class differs from its live namesake, and may not.
std::vector<FieldPath> immutable_changes(const Object& written, const AppliedState& state);

}  // namespace schedlint::predict
