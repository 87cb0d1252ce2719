#pragma once

#include "cli/arguments.h"

namespace schedlint::cli {

/// `lint`, `explain` and `audit`.
Outcome lint(const LintArguments& arguments, const Styles& styles);
Outcome discover(const LintArguments& arguments, const Styles& styles);

}  // namespace schedlint::cli
