#pragma once

#include <string>

#include "cli/arguments.h"

namespace schedlint::cli {

/// Fills in what follows from the options. Says what is wrong with them together, if anything is.
std::string complete_arguments(LintArguments& arguments);

}  // namespace schedlint::cli
