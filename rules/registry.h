#pragma once

#include <vector>

#include "rules/rule.h"

namespace schedlint::rules {

const std::vector<const Rule*>& all_rules();

/// Runs every rule. The findings' marks are not located yet.
std::vector<Finding> check(const Subject& subject);
std::vector<Finding> check(const ObjectSubject& subject);

}  // namespace schedlint::rules
