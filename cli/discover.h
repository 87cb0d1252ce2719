#pragma once

#include "cli/arguments.h"

namespace schedlint::cli {

/// `schedlint discover`: lists what a repository deploys, and why.
Outcome list_releases(const LintArguments& arguments, const Styles& styles);

}  // namespace schedlint::cli
