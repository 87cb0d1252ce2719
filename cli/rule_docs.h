#pragma once

#include <optional>
#include <string>

namespace schedlint::cli {

/// One line for each rule.
std::string rule_list();
/// Nothing if there is no such rule.
std::optional<std::string> rule_page(std::string_view id);
/// The text of an example in tests/rules, such as `missing-toleration/fires-example.yaml`. CMake
/// generates the definition.
std::string_view rule_fixture(std::string_view name);

/// The content of docs/rules.md.
std::string rule_reference();

}  // namespace schedlint::cli
