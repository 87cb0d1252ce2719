#pragma once

#include <optional>

#include "prove/failure.h"

namespace schedlint::prove {

/// Rules that no cluster could meet. These need no snapshot.
std::optional<Obstacle> contradiction(const Catalog& objects, const Pod& pod);

/// A key on which `nodeSelector` and this term cannot be met together. It is empty for a term
/// that says nothing, and so matches no node.
std::optional<Symbol> impossible_key(const Labels& node_selector, const NodeTerm& term);

}  // namespace schedlint::prove
