#pragma once

#include "model/finding.h"
#include "model/manifest.h"

namespace schedlint::engine {

/// Finds the lines of the fields that they mark.
void locate(std::vector<Finding>& findings, const Manifest& manifest);

}  // namespace schedlint::engine
