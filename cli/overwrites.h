#pragma once

#include <optional>

#include "cli/settings.h"

namespace schedlint::cli {

/// The first file that a report or a baseline would destroy.
std::optional<InputError> find_overwrite(const LintArguments& arguments, const Settings& settings);

}  // namespace schedlint::cli
