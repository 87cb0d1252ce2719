#pragma once

#include <CLI/CLI.hpp>

#include "cli/arguments.h"
#include "cli/completion.h"

/// Each command's options.
namespace schedlint::cli {

void add_cluster_options(CLI::App& command, std::string& kubeconfig, std::string& context);
CLI::App* add_serve_command(CLI::App& app, policy::ServeOptions& options);
CLI::App* add_lint_command(CLI::App& app, LintArguments& arguments);
CLI::App* add_explain_command(CLI::App& app, LintArguments& arguments);
CLI::App* add_headroom_command(CLI::App& app, LintArguments& arguments);
CLI::App* add_discover_command(CLI::App& app, LintArguments& arguments);
CLI::App* add_audit_command(CLI::App& app, LintArguments& arguments);

std::vector<CommandHelp> describe_commands(const CLI::App& app);

}  // namespace schedlint::cli
