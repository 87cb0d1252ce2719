#pragma once

#include "read/decode/field.h"
#include "read/operators/custom_kind.h"

namespace schedlint::read {

/// One kind of a data file, or of the settings. After a problem the result must not be used.
CustomKindPtr read_description(Field entry);

/// Refuses an `apiVersion` in place of a group.
std::string read_api_group(Field entry);

}  // namespace schedlint::read
