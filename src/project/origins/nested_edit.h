#pragma once

#include <string>
#include <vector>

#include "model/fix.h"

namespace schedlint::project {

/// Guesses at how to make changes to a rendered object in a file of values or in a patch. The key
/// or scalar at `offset` is known to give `field`, and may lie in YAML within a block of text. Each
/// guess is the file's whole new text, and the likeliest comes first.
std::vector<std::string> edits_near(std::string_view text, size_t offset, const FieldPath& field,
                                    const std::vector<Change>& changes);

}  // namespace schedlint::project
