#pragma once

#include <functional>
#include <optional>
#include <string>

namespace schedlint::project {

/// A variable's value, or nothing if it is surely unset.
using Variables = std::function<std::optional<std::string>(const std::string& name)>;

/// Flux's `postBuild` substitution, as in fluxcd/pkg `envsubst`. Flux either fails on an unset
/// variable or empties it, by its version, so one gives a stand-in.
std::string substitute(std::string_view text, const Variables& variables);

}  // namespace schedlint::project
