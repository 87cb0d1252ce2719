#pragma once

#include "checker/fixing.h"
#include "checker/repository.h"

namespace schedlint::checker {

/// All targets of one request. They are judged several times if fixes are applied.
class Checker {
 public:
  explicit Checker(const Request& request);

  report::Results check(const project::Edits& edits);
  /// Gives the results once nothing is left to fix. One fix can bring the next finding to light.
  report::Results fix_all(report::Results results, Fixer& fixer);

  const Settings& settings() const { return settings_; }
  std::shared_ptr<const void> last_cluster() const { return clusters_.last(); }

 private:
  report::Results judge_targets(const project::Edits& edits, bool renders_all);
  void note_unread_files(report::Results& results) const;

  const Request& request_;
  std::vector<InputError> errors_;
  Settings settings_;
  std::optional<Base> base_;
  Clusters clusters_;
  std::optional<DiscoveredRepository> repository_;
  std::vector<std::shared_ptr<const project::Expansion>> expansions_;
};

}  // namespace schedlint::checker
