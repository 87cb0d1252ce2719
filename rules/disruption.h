#pragma once

#include "predict/disruption/displacement.h"

namespace schedlint::rules {

/// A change to the nodes, in a what-if.
struct DisruptionSubject {
  const predict::AppliedState& state;  ///< Before the change.
  /// One course for each state that is tried. The first is the one that lasts.
  const std::deque<predict::Displacement>& courses;

  /// Null if that state is not tried.
  const predict::Displacement* course(NodeState wanted) const {
    const auto found = std::ranges::find(courses, wanted, &predict::Displacement::node_state);
    return found != courses.end() ? &*found : nullptr;
  }
};

}  // namespace schedlint::rules
