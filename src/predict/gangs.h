#pragma once

#include "predict/apply/applied_state.h"

/// Gang scheduling: the pods of a group get nodes only if enough of them can at once.
namespace schedlint::predict {

struct Prediction;

/// The group's `minCount`, which is 0 for a basic policy. Nothing if the group is not known.
std::optional<int64_t> gang_size(const AppliedState& state, const Symbol& ns, const GangRef& gang);

/// Takes their nodes away from the new pods of each group that falls short.
void hold_back_short_gangs(Prediction& prediction);

}  // namespace schedlint::predict
