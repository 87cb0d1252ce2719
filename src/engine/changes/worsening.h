#pragma once

#include <set>
#include <string>

#include "model/assessment.h"

namespace schedlint::engine {

struct Worsening {
  std::set<std::string> worse_off;  ///< The ids of the workloads that lack more pods than they did.
  size_t dropped = 0;
};

/// Drops the findings that `before` had too, but for the failures of workloads that are worse off.
Worsening drop_what_is_no_worse(const Assessment& before, Assessment& after);

}  // namespace schedlint::engine
