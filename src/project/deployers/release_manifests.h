#pragma once

#include "policy/config.h"
#include "project/deployers/release.h"
#include "project/layout.h"

namespace schedlint::project {

/// Reads a release's texts into its release, and marks the manifests with how its tool applies
/// them.
void read_release_manifests(const FileSystem& files, Release& release,
                            const policy::Config& config);

}  // namespace schedlint::project
