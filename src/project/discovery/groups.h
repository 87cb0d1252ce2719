#pragma once

#include "project/discovery/discovery.h"

namespace schedlint::project {

/// Fills in the groups, and the settings that are missing.
void group_by_cluster(Discovery& discovery, const policy::Config& config);

/// The group of another tree that stands for the same apply. Null if it has none.
const ReleaseGroup* counterpart_of(const ReleaseGroup& group, const Discovery& other);

}  // namespace schedlint::project
