#pragma once

#include "predict/apply/applied_pod_set.h"

namespace schedlint::predict {

/// `find_own_pods` for a custom resource. A snapshot does not show its live form, so its pods stand
/// for that: one is current unless it differs in something that the resource says.
void find_operated_pods(const AppliedState& state, AppliedPodSet& applied);

}  // namespace schedlint::predict
