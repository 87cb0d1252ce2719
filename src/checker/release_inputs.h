#pragma once

#include "checker/target_run.h"
#include "engine/engine.h"

/// Faults in what releases are rendered from, which no rendered object shows.
namespace schedlint::checker {

/// Adds the release's unread values and unmatched patches. `judge` is given the release as a fix
/// would make it.
void check_release_inputs(const Command& command, const project::Expansion& expansion,
                          const project::Release& release,
                          const std::function<Assessment(const Deploy&)>& judge,
                          std::vector<Finding>& findings);

/// Adds what only the tests of a chart's author bring out. Gives what those findings were rendered
/// from, or null.
std::shared_ptr<const project::Expansion> check_charts(const Command& command,
                                                       const project::Expansion& expansion,
                                                       Assessment& assessment);

}  // namespace schedlint::checker
