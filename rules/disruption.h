#pragma once

#include "predict/disruption/displacement.h"

namespace schedlint::rules {

/// A change to the nodes, in a what-if.
struct DisruptionSubject {
  const predict::AppliedState& state;  ///< Before the change.
  const predict::Displacement& displacement;
};

}  // namespace schedlint::rules
