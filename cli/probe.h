#pragma once

#include <string>

#include "cli/arguments.h"

namespace schedlint::cli {

/// `schedlint probe`: has the API server pass a sample review to the webhook's Service, which is
/// given as `NAMESPACE/NAME:PORT`.
Outcome probe(const std::string& service, const checker::ClusterChoice& cluster);

}  // namespace schedlint::cli
