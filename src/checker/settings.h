#pragma once

#include <filesystem>
#include <set>

#include "checker/request.h"
#include "model/not_checked.h"
#include "policy/config.h"
#include "project/focus.h"
#include "project/render/workspace.h"

namespace schedlint::checker {

using read::FileSystem;

/// The settings file and the request together.
struct Settings {
  std::string file;  ///< It need not exist.
  std::vector<NotChecked> not_checked;
  policy::Config config;
  bool is_broken = false;
  std::vector<policy::Target> targets;
  /// The folder in which to discover releases, if the command asks for that.
  std::optional<std::filesystem::path> search;
  bool search_replaces_targets = false;      ///< They are only for a repository of plain manifests.
  std::vector<std::string> targets_to_find;  ///< Named by `--target`, and not by the settings.
  std::vector<std::string> unread_files;     ///< Of the commit, which no target reads.
  project::WorkspacePtr workspace;
  std::string baseline;
  std::optional<project::Focus> focus;
  /// By identity: the settings, snapshots, values and baselines.
  std::set<std::filesystem::path> side_files;
  /// Those and the reports. None of them is read as a manifest.
  std::set<std::filesystem::path> own_files;

  const FileSystem& files() const { return workspace->files(); }
  /// Whether the targets are all the plain manifests of the repository, which nobody has named.
  bool is_search() const { return search && search_replaces_targets; }
};

Settings read_settings(const FileSystem& files, const Request& request,
                       std::vector<InputError>& errors);

InputError unknown_target(const std::string& name, const std::vector<std::string>& known);

/// The same target under earlier settings, if they had it.
std::optional<policy::Target> earlier_form(const FileSystem& files, const policy::Target& target,
                                           const policy::Config& earlier, const Request& request);

}  // namespace schedlint::checker
