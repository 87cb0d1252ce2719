#pragma once

#include "model/results.h"
#include "project/focus.h"
#include "project/sources.h"

namespace schedlint::checker {

/// Leaves one target's findings, errors and gaps that the files of a commit answer for.
void keep_to_commit(const project::Focus& focus, const project::Sources& sources, Results& results);

/// Marks as known the gaps that the base had too, and that the changed files do not bear on.
void mark_untouched_gaps(const std::set<std::string>& at_base, const project::Focus& changed,
                         const project::Sources& sources, Assessment& assessment);

}  // namespace schedlint::checker
