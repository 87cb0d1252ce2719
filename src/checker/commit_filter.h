#pragma once

#include "model/results.h"
#include "project/focus.h"
#include "project/sources.h"

namespace schedlint::checker {

/// Leaves one target's findings, errors and gaps that the files of a commit answer for.
void keep_to_commit(const project::Focus& focus, const project::Sources& sources, Results& results);

}  // namespace schedlint::checker
