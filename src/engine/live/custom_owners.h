#pragma once

#include "cluster/cluster.h"
#include "model/assessment.h"

namespace schedlint::engine {

/// For findings on live objects that an operator has made: names the custom resource to change.
void name_custom_owners(const Cluster& cluster, std::vector<Finding>& findings);

}  // namespace schedlint::engine
