#pragma once

#include "cli/settings.h"
#include "model/assessment.h"

namespace schedlint::cli {

/// A file that several targets read gets a fix only if they all propose it.
void leave_disputed_fixes(Assessment& assessment, const LintArguments& arguments,
                          const Settings& settings);

}  // namespace schedlint::cli
