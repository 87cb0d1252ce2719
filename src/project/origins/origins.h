#pragma once

#include "model/finding.h"
#include "project/deployers/expansion.h"

namespace schedlint::project {

/// For the findings on rendered objects of this expansion: points each at the line that a person
/// edits, and moves its fix there. Without `thorough`, only the first few fixes are moved.
void point_at_origins(const Expansion& expansion, std::vector<Finding>& findings, bool thorough);

/// Where a release's own definition is written, or the nearest one above it that is. Nothing for a
/// root.
std::optional<Origin> definition_of(const Expansion& expansion, const Release& release);

}  // namespace schedlint::project
