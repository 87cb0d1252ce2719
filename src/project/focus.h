#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "policy/config.h"
#include "project/render/workspace.h"

namespace schedlint::project {

/// The identities of the files that a target reads, and of its charts' folders.
std::vector<std::filesystem::path> inputs_of(const FileSystem& files, const policy::Target& target);

/// The files of one commit. The rest of the repository is only their context.
class Focus {
 public:
  Focus(const FileSystem& files, const std::vector<std::string>& names);

  /// For a repository of plain manifests that lists no paths or targets: those in the working
  /// folder as one apply. Files that define the same workload cannot be one apply, so each gets its
  /// turn.
  std::vector<policy::Target> targets(const policy::Config& config,
                                      const WorkspacePtr& workspace) const;
  bool touches(const std::vector<std::filesystem::path>& inputs) const;
  /// Drops the targets that read none of the files. Gives the files that are gone, or that no
  /// target reads.
  std::vector<std::string> narrow(std::vector<policy::Target>& targets) const;
  /// Whether one of the files was in the folder, and is gone.
  bool has_deleted_in(const std::filesystem::path& folder) const;
  const FileSystem& files() const { return files_; }
  const std::set<std::filesystem::path>& paths() const { return paths_; }
  /// Whether an identity is one of the files, or lies in one that is a folder.
  bool covers(const std::filesystem::path& file) const;
  bool covers_name(const std::string& name) const { return covers(files_.identity(name)); }

 private:
  const FileSystem& files_;
  std::set<std::filesystem::path> paths_;
};

}  // namespace schedlint::project
