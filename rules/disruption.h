#pragma once

#include "predict/disruption/displacement.h"

namespace schedlint::rules {

/// A change to the nodes, in a what-if.
struct DisruptionSubject {
  const predict::AppliedState& state;  ///< Before the change.
  /// One scenario for each state that is tried. The first is the one that lasts.
  const std::deque<predict::Displacement>& scenarios;

  /// Null if that state is not tried.
  const predict::Displacement* scenario(NodeState wanted) const {
    const auto found = std::ranges::find(scenarios, wanted, &predict::Displacement::node_state);
    return found != scenarios.end() ? &*found : nullptr;
  }
};

}  // namespace schedlint::rules
