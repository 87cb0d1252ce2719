#pragma once

#include "model/manifest.h"
#include "read/operators/custom_kind.h"
#include "read/operators/expression.h"

namespace schedlint::read {

/// One entry of `podSets`, for one resource. Its fields are laid out as a Deployment's and decoded
/// as such, and its shape leads back from there to the resource. Adds what is wrong with the fields
/// that a user wrote.
PodSet decode_described_pod_set(const CustomKind& kind, const Document& description,
                                const Scope& scope, std::vector<FieldProblem>& problems);

}  // namespace schedlint::read
