#pragma once

#include <optional>
#include <vector>

#include "prove/scene.h"

namespace schedlint::prove {

/// The nodes that pass all lasting filters together.
///
/// Sound because each step removes only nodes that a filter refuses in every run, on grounds that
/// no order and no passing obstacle can change. If none is left, no pod is ever placed.
struct UsableNodes {
  NodeSet nodes;
  std::optional<Obstacle> obstacle;  ///< The step that left none.
  std::vector<Exclusion> exclusions;
  std::map<const NodePool*, Cause> excluded_pools;
};

UsableNodes usable_nodes(const Scene& scene);

/// A step's outcome: the nodes that pass it, and the evidence should that leave none.
struct Step {
  NodeSet passing;
  Obstacle evidence;
};

/// A claim that never binds stops every node; a volume is reached only from some.
std::vector<Step> volume_steps(const Scene& scene);

/// Who could be the target of a pod's required affinity.
struct Targets {
  bool unknown = false;  ///< Any node may get one.
  std::vector<Placement> existing;
  NodeSet nodes;              ///< Where one is, or may come to be.
  int64_t arriving = 0;       ///< How many may come.
  bool may_be_first = false;  ///< The pod is its own target, and may find no other.
};
Targets possible_targets(const Scene& scene);

/// Anti-affinity that surely applies to every pod of the demand, by topology key.
std::map<Symbol, std::vector<Placement>> repelling_pods(const Scene& scene);

}  // namespace schedlint::prove
