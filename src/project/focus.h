#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "policy/config.h"

namespace schedlint::project {

class Workspace;

/// The identities of the files that a target reads, and of its charts' folders.
std::vector<std::filesystem::path> inputs_of(const policy::Target& target);

/// The files of one commit. The rest of the repository is only their context.
class Focus {
 public:
  explicit Focus(const std::vector<std::string>& files);

  /// For a repository of plain manifests that lists no paths or targets: those in the working
  /// folder as one apply. Files that define the same workload cannot be one apply, so each gets its
  /// turn.
  std::vector<policy::Target> targets(const policy::Config& config,
                                      const Workspace& workspace) const;
  bool touches(const std::vector<std::filesystem::path>& inputs) const;
  /// Drops the targets that read none of the files. Gives the files that are gone, or that no
  /// target reads.
  std::vector<std::string> narrow(std::vector<policy::Target>& targets) const;
  /// Whether one of the files was in the folder, and is gone.
  bool has_deleted_in(const std::filesystem::path& folder) const;
  const std::set<std::filesystem::path>& files() const { return files_; }
  /// It is one of the files, or lies in one that is a folder.
  bool covers(const std::filesystem::path& file) const;

 private:
  std::set<std::filesystem::path> files_;
};

}  // namespace schedlint::project
