#pragma once

#include "checker/settings.h"
#include "model/assessment.h"
#include "project/base_tree.h"

namespace schedlint::checker {

/// The repository where the branch left `--base`. It does not change as fixes are applied, so each
/// named target of it is read and judged once.
struct Base {
  struct Judged {
    project::Sources sources;
    Assessment assessment;
  };

  /// Throws std::runtime_error.
  Base(const std::string& ref, const Settings& today);

  project::BaseTree tree;
  policy::Config config;  ///< Today's, if it had none that can be read.
  /// Today's, for the base's tree, so that both trees fall into the same clusters.
  policy::Config layout;
  std::map<const policy::Target*, Judged> judged;  ///< By today's target.
};

}  // namespace schedlint::checker
