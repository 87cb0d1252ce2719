#pragma once

#include <optional>

#include "checker/settings.h"

namespace schedlint::checker {

/// The first file that a report or a baseline would destroy.
std::optional<InputError> find_overwrite(const Request& request, const Settings& settings);

}  // namespace schedlint::checker
