#pragma once

#include <variant>
#include "facts/best_case.h"
#include "facts/premises.h"
#include "model/ground.h"
#include "schedule/obstacle.h"

namespace schedlint::prove {

/// A proof, or what stands in the way of one. A diagnosis starts with no proof, so that a case that
/// nobody thought of gives a warning.
using Diagnosis = std::variant<facts::Uncertainty, Proof>;

struct Exclusion {
  Cause cause;
  int64_t nodes;
};

struct PoolMiss {
  const NodePool* pool;
  std::optional<Cause> cause;  ///< Unset if its nodes would do, and only their number falls short.
};

/// One pod set's one cause of failure, with the evidence.
struct Failure {
  Obstacle obstacle;
  Diagnosis diagnosis;
  PodPtr pod;
  std::optional<facts::Refusal> refusal;
  int64_t current_pods = 0;  ///< Its pods that already have their nodes.
  bool rollout = false;      ///< Its own old pods are in the way.
  bool outdated = false;     ///< The pod comes from an earlier template.
  bool is_whole = false;     ///< `current_pods + obstacle.ceiling` bounds the whole pod set.
  /// What node ids refer to, for a cause that lies with nodes. It may hold nodes that pools could
  /// add.
  std::shared_ptr<const ClusterOverlay> cluster;
  std::vector<Exclusion> exclusions;  ///< How the real nodes came down to `obstacle.nodes`.
  std::vector<PoolMiss> pools;

  bool proved() const { return std::holds_alternative<Proof>(diagnosis); }
};

}  // namespace schedlint::prove
