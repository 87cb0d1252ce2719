#pragma once

#include <string>
#include <vector>

#include "cli/arguments.h"

namespace schedlint::cli {

/// Runs a command line, given without the program's name.
Outcome run(std::vector<std::string> arguments, const Styles& styles);

}  // namespace schedlint::cli
