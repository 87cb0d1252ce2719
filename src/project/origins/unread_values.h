#pragma once

#include "model/run_subjects.h"
#include "project/deployers/expansion.h"

namespace schedlint::project {

/// The values that would place pods, which the release's chart was given and no workload got.
std::vector<UnreadValue> unread_values_of(const Expansion& expansion, const Release& release);

}  // namespace schedlint::project
