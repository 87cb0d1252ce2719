#pragma once

#include "model/finding.h"
#include "model/manifest.h"

namespace schedlint::engine {

/// Finds the lines of the fields that the findings mark.
void locate(std::vector<Finding>& findings, const Manifest& manifest);

/// The prover has weighed a manifest's unknown fields already. This does so for the findings that
/// need no proof.
void weigh_unknown_fields(const Manifest& manifest, std::vector<Finding>& findings);

}  // namespace schedlint::engine
