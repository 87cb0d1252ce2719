#pragma once

#include "webhook/judge.h"
#include "webhook/telemetry.h"

namespace schedlint::webhook {

/// Answers the edit or deletion of a node, pool, class, quota or LimitRange. It warns of the
/// workloads that this would strand, and never denies.
Reply warn_of_change(const Review& review, const Basis& basis, Telemetry& telemetry);

}  // namespace schedlint::webhook
