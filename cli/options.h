#pragma once

#include <CLI/CLI.hpp>

#include "cli/arguments.h"

/// Each command's options.
namespace schedlint::cli {

void add_cluster_options(CLI::App& command, std::string& kubeconfig, std::string& context);
CLI::App* add_serve_command(CLI::App& app, policy::ServeOptions& options);
CLI::App* add_lint_command(CLI::App& app, LintArguments& arguments);
/// For `explain` and `headroom`, which take manifests or objects of the cluster.
CLI::App* add_view_command(CLI::App& app, LintArguments& arguments, const char* name,
                           const char* purpose, const char* formats);
CLI::App* add_discover_command(CLI::App& app, LintArguments& arguments);
CLI::App* add_init_command(CLI::App& app, InitArguments& arguments);
CLI::App* add_test_command(CLI::App& app, LintArguments& arguments);
CLI::App* add_audit_command(CLI::App& app, LintArguments& arguments);

/// The words that an option takes, or with no `option` the command's operands, joined by spaces.
/// Empty for paths and free text.
std::string choices_for(const std::string& command, const std::string& option);
/// `shell` is bash, zsh or fish.
std::string completion_script(const std::string& shell, const CLI::App& app);

}  // namespace schedlint::cli
