#pragma once

#include <variant>
#include <vector>

#include "facts/premises.h"
#include "model/ground.h"

namespace schedlint::prove {

/// A proof, or what stands in the way of one. A diagnosis starts with no proof, so that a case that
/// nobody thought of gives a warning.
using Diagnosis = std::variant<facts::Uncertainty, Proof>;

}  // namespace schedlint::prove
