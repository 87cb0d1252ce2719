#pragma once

#include "model/run_subjects.h"
#include "project/origins/corrections.h"

namespace schedlint::project {

/// Only those that were written for this release: in a kustomization, or in its own definition.
std::vector<Correctable<UnmatchedPatch>> unmatched_patches_of(const Expansion& expansion,
                                                              const Release& release);

}  // namespace schedlint::project
