#pragma once

#include "model/finding.h"
#include "project/deployers/expansion.h"

namespace schedlint::project {

/// For a finding with a `key_to_set`: names the chart's value for that field, and points at where
/// it is set or would be. It does nothing if the chart shows no such value.
void point_at_curing_value(const Expansion& expansion, const Release& release, Finding& finding);

}  // namespace schedlint::project
