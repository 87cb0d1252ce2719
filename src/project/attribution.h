#pragma once

#include "model/assessment.h"
#include "project/sources.h"

namespace schedlint::project {

/// Names each finding's and each workload's release, and leaves out what is only context.
void attribute_to_releases(const Sources& sources, Assessment& assessment);

/// What was not rendered, grouped by cause.
void add_gaps(const Release& release, std::vector<NotChecked>& lines);

}  // namespace schedlint::project
