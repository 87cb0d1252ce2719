#pragma once

#include "model/assessment.h"
#include "project/focus.h"
#include "project/sources.h"

namespace schedlint::checker {

/// Marks as known the gaps that the base had too, in objects and files that have not changed since.
void mark_old_gaps(const project::Sources& base, const Assessment& at_base,
                   const project::Focus& changed, const project::Sources& today,
                   Assessment& assessment);

}  // namespace schedlint::checker
