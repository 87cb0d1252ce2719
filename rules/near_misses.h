#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/fix.h"
#include "rules/subject.h"

/// What the author most likely meant.
namespace schedlint::rules {

/// The key that took the place of one that current clusters may no longer set.
std::optional<std::string> successor_of(std::string_view key);
/// The well-known key that this one misspells.
std::optional<std::string> well_known_spelling(std::string_view key);
/// A key that the nodes carry, for one that they do not.
std::optional<std::string> nearest_node_key(const NodeIndex& nodes, const Symbol& key);

/// A toleration that was plainly meant for a taint, and does not match it.
struct TolerationMiss {
  FieldPath field;
  std::string how;
  Remedy remedy;
};
std::optional<TolerationMiss> near_toleration(const Subject& subject, const Taint& taint);
std::vector<std::string> toleration_snippet(const std::vector<Taint>& taints);

/// The lasting taints on these nodes that the spec does not tolerate, commonest first.
std::vector<std::pair<Taint, NodeSet>> untolerated(const Subject& subject, const NodeIndex& index,
                                                   const PodSpec& spec, const NodeSet& nodes);

}  // namespace schedlint::rules
