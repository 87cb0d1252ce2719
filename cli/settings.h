#pragma once

#include <filesystem>
#include <set>

#include "cli/arguments.h"
#include "policy/config.h"
#include "project/focus.h"

namespace schedlint::cli {

/// The settings file and the command line together.
struct Settings {
  std::string file;  ///< It need not exist.
  std::vector<NotChecked> not_checked;
  policy::Config config;
  bool is_broken = false;
  std::vector<policy::Target> targets;
  std::string baseline;
  std::optional<project::Focus> focus;
  /// By identity: the settings, snapshots, values and baselines.
  std::set<std::filesystem::path> side_files;
  /// Those and the reports. None of them is read as a manifest.
  std::set<std::filesystem::path> own_files;
};

Settings read_settings(const LintArguments& arguments, std::vector<InputError>& errors);

/// The same target under earlier settings, if they had it.
std::optional<policy::Target> earlier_form(const policy::Target& target,
                                           const policy::Config& earlier,
                                           const LintArguments& arguments);

}  // namespace schedlint::cli
