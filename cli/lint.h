#pragma once

#include "cli/arguments.h"

namespace schedlint::cli {

/// `lint` and `explain`.
Outcome lint(const LintArguments& arguments, const Styles& styles);

}  // namespace schedlint::cli
