#pragma once

#include "model/run_subjects.h"
#include "project/origins/corrections.h"

namespace schedlint::project {

/// The values that a release's chart does not read: misspelt ones, and those that would place pods.
std::vector<Correctable<UnreadValue>> unread_values_of(const Expansion& expansion,
                                                       const Release& release);

}  // namespace schedlint::project
