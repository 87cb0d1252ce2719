#pragma once

#include <map>

#include "model/insights.h"
#include "predict/simulated_cluster.h"

namespace schedlint::engine {

/// Gives the standings of one run's pod sets. Any thread may use it.
class Standings {
 public:
  explicit Standings(const predict::AppliedState& state);

  /// A node that a pool has added counts for the first pod set on it, and is noted in `counted`.
  Standing of(const predict::SimulatedCluster& end, const predict::PodSetOutcome& outcome,
              NodeSet& counted) const;

 private:
  std::map<std::string, NodeSet> nodes_by_pool_;
  std::set<const Manifest*> budgeted_;
};

/// Empty unless all the placed pods are in one zone.
std::string only_zone_of(const ClusterOverlay& end, const predict::PodSetOutcome& outcome);

}  // namespace schedlint::engine
