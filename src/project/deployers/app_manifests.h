#pragma once

#include "policy/config.h"
#include "project/deployers/app.h"

namespace schedlint::project {

/// Reads an app's texts into its release, and marks the manifests with how its tool applies them.
void read_app_manifests(App& app, const policy::Config& config);

}  // namespace schedlint::project
