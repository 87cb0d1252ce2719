#pragma once

#include <set>

#include "model/assessment.h"

namespace schedlint::engine {

/// What is worse in one assessment than in an earlier one. `--base`, a what-if, the search for
/// stranded workloads and the webhook all ask this.
struct Regression {
  std::set<ObjectId> more_unplaced;  ///< Workloads that lack nodes for more pods than they did.
  std::set<ObjectId> fewer_running;  ///< Those that have lost pods which they still want.
  std::vector<bool> is_old;          ///< For each later finding: the earlier assessment had it too.
};

Regression compare(const Assessment& before, const Assessment& after);

/// The workloads that are new, are gone, or have another standing.
std::vector<WorkloadChange> changes_between(const Assessment& before, const Assessment& after);

/// Drops the old findings, but for the failures of workloads that are worse off. Gives the objects
/// that are worse off or still have a finding.
std::set<ObjectId> keep_regressions(const Assessment& before, Assessment& after);

}  // namespace schedlint::engine
