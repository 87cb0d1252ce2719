#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/fix.h"

namespace schedlint::edit {

/// One YAML or JSON document with the changes made to the object at `object`, and every other byte
/// as it was. Nothing if a change would go through an anchor or an alias, or cannot be made.
std::optional<std::string> with_changes(std::string document, const FieldPath& object,
                                        const std::vector<Change>& changes);

}  // namespace schedlint::edit
