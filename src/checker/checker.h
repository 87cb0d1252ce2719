#pragma once

#include "checker/fixing.h"
#include "checker/repository.h"
#include "model/results.h"

namespace schedlint::checker {

/// Answers one request. It owns the settings, the clusters and the rendered releases.
class Checker {
 public:
  struct FixPreview {
    std::string patch;
    std::string tally;  ///< "2 fixes in 1 file"
  };

  /// Both arguments must outlive the checker.
  Checker(const FileSystem& files, const Request& request);

  /// The first file that a report or a baseline would destroy.
  std::optional<InputError> find_overwrite() const;
  Results check() { return check(settings_.workspace); }
  /// Writes the fixes to the disk, and gives what is left.
  Results fix();
  /// What `fix` would change, given the results of `check`.
  FixPreview preview_fixes(const Results& results);
  /// What the repository deploys, and why.
  ReleaseList list_releases();

  /// A large cluster is slow to free, so a caller that is about to exit may keep it.
  std::shared_ptr<const void> last_cluster() const { return clusters_.last(); }

 private:
  Results check(const project::WorkspacePtr& workspace);
  Results judge_targets(const project::WorkspacePtr& workspace, bool renders_all);
  Results fix_all(Results results, Fixer& fixer);
  void test_charts(const project::WorkspacePtr& workspace, Results& results);
  void note_unread_files(Results& results) const;

  const Request& request_;
  std::vector<InputError> errors_;
  Settings settings_;
  std::optional<Base> base_;
  Clusters clusters_;
  std::optional<DiscoveredRepository> repository_;
  std::vector<std::shared_ptr<const project::Expansion>> expansions_;
};

}  // namespace schedlint::checker
