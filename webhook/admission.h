#pragma once

#include "webhook/judge.h"
#include "webhook/mode.h"
#include "webhook/telemetry.h"

namespace schedlint::webhook {

/// Judges a review and answers it as its namespace's mode says, with a metric and a log line.
Reply admit(const Review& review, const Basis& basis, Mode server_mode, Telemetry& telemetry);

/// Answers the edit or deletion of a node, pool, class, quota or LimitRange. Warns of the
/// workloads that this would strand, and never denies.
Reply warn_of_change(const Review& review, const Basis& basis, Telemetry& telemetry);

}  // namespace schedlint::webhook
