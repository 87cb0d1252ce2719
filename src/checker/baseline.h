#pragma once

#include "checker/settings.h"
#include "model/results.h"

namespace schedlint::checker {

/// Whether the command judges all that the settings cover, as it is.
bool reports_on_all(const Request& request, const Settings& settings);

/// Writes the baseline if that is asked for, and hides what it lists.
void apply_baseline(const Request& request, const Settings& settings, Results& results);

}  // namespace schedlint::checker
