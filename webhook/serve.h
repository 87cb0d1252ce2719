#pragma once

#include "policy/serve_options.h"

namespace schedlint::webhook {

/// Runs until SIGTERM or SIGINT. Throws if it cannot start.
void serve(const policy::ServeOptions& options);

}  // namespace schedlint::webhook
