#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "cel/selector.h"

namespace schedlint::cel {

/// All that an expression reads of a device, beside its driver. Nothing unless it names each of
/// those in full.
std::optional<std::vector<Mention>> inputs_of(std::string_view expression);

/// Whether an expression with these inputs gives both devices of one driver the same answer.
bool agree_on(const std::vector<Mention>& inputs, const Device& left, const Device& right);

}  // namespace schedlint::cel
