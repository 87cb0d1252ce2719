#pragma once

#include <string>
#include <vector>

#include "cli/arguments.h"

namespace schedlint::cli {

/// Runs a command line, given without the program's name.
Outcome run(std::vector<std::string> arguments, const Styles& styles);

/// `lint`, `explain` and `audit`.
Outcome lint(const LintArguments& arguments, const Styles& styles);
Outcome test_policy(const LintArguments& arguments, const Styles& styles);
Outcome discover(const LintArguments& arguments, const Styles& styles);

/// Writes what a repository needs to be checked. It overwrites nothing.
Outcome init(const InitArguments& arguments, const checker::Progress& progress);
/// The text of a file in examples/ci. CMake generates the definition.
std::string_view ci_recipe(std::string_view name);

/// `schedlint probe`: has the API server pass a sample review to the webhook's Service, which is
/// given as `NAMESPACE/NAME:PORT`.
Outcome probe(const std::string& service, const checker::ClusterChoice& cluster);

}  // namespace schedlint::cli
