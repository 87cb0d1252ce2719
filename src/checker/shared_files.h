#pragma once

#include "checker/settings.h"
#include "model/assessment.h"

namespace schedlint::checker {

/// A file that several targets read gets a fix only if they all propose it.
void leave_disputed_fixes(Assessment& assessment, const Request& request, const Settings& settings);

}  // namespace schedlint::checker
