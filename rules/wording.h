#pragma once

#include <string>
#include <vector>

#include "model/collections.h"
#include "rules/subject.h"

/// Phrases that several rules use.
namespace schedlint::rules {

/// "a, b, c and 4 more", of today's nodes only.
std::string node_names(const Subject& subject, const NodeSet& nodes);
/// Today's nodes among `nodes`, without those that pools could add.
NodeSet real(const Subject& subject, const NodeSet& nodes);
std::string pod_names(const std::vector<Placement>& pods);
std::vector<std::string> texts(const std::vector<Symbol>& symbols);

/// "2 of 9 nodes are in question; of the others, 4 do not match …". Empty if none was excluded.
std::string describe_exclusions(const Subject& subject, const Failure& failure);
/// Why the prediction's autoscaler added no node of this pool, or null.
const predict::PoolRefusal* refusal_of(const Subject& subject, const prove::PoolMiss& miss);
std::vector<std::string> describe_pool_misses(const Subject& subject,
                                              std::vector<prove::PoolMiss> misses);

/// What old pods hold that a new one needs, and the field that asks for it.
struct Contention {
  std::string what;
  FieldPath field;
};
Contention contention(const Subject& subject, const Failure& failure);

/// Why the strategy keeps the old pods, and how to change it.
std::string describe_strategy(const Subject& subject);
FieldPath strategy_path(const Subject& subject);
std::vector<std::string> strategy_snippet(const Subject& subject, const Strategy& strategy);

/// "did you mean" or the list of what exists, for a name that does not.
std::string suggest_name(std::string_view missing, const std::vector<std::string>& existing);

template <typename T>
std::vector<std::string> names_of(const std::vector<const T*>& objects) {
  return transformed(objects, [](const T* object) { return object->meta.name; });
}

/// Completes "not proved: …".
std::string describe_uncertainty(const facts::Uncertainty& why);
/// Why a failure that no bound shows may pass.
std::string describe_passing_obstacle(const Subject& subject, const Failure& failure);

}  // namespace schedlint::rules
