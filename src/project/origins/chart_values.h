#pragma once

#include "project/deployers/expansion.h"

/// The values of a release's chart, as far as its files tell.
namespace schedlint::project {

inline constexpr auto kPlacingKeys = std::to_array<std::string_view>(
    {"affinity", "nodeSelector", "priorityClassName", "runtimeClassName", "tolerations",
     "topologySpreadConstraints"});

/// Null if one of the texts cannot be parsed.
Document merged_values(const std::vector<std::string>& texts);

/// Each `a.b` that a template writes as `.Values.a.b`, in order.
std::vector<std::string> values_named_in(std::string_view chart_template);
/// The same for all the templates of a release.
std::set<std::string> values_named_by(const Expansion& expansion, const Release& release);

/// The entries at any depth whose key passes the test, by their paths.
std::vector<FieldPath> paths_of_keys(const Document& values,
                                     const std::function<bool(const Document&)>& is_wanted);

}  // namespace schedlint::project
