#pragma once

#include "read/decode/field.h"
#include "read/operators/custom_kind.h"

namespace schedlint::policy {

/// The settings' `customWorkloads`: whole descriptions, and entries that only give paths.
CustomKinds read_custom_workloads(read::Field list);

}  // namespace schedlint::policy
