#pragma once

#include <vector>

#include "model/fix.h"
#include "rules/fields.h"

/// Edits that several rules propose.
namespace schedlint::rules {

/// One for each spelling, all equally good. Only a plain typo keeps the author's intent.
std::vector<Remedy> respell(const FieldPath& field, Part part, std::string_view written,
                            const std::vector<std::string>& spellings);
/// The same, where even a plain typo changes what the pods get.
std::vector<Remedy> name_nearest(const FieldPath& field, std::string_view written,
                                 const std::vector<std::string>& names);
/// The keys that nodes carry and that `key` may be meant for.
std::vector<Remedy> respell_node_key(const Subject& subject, const FieldPath& field, Part part,
                                     const Symbol& key);

Remedy remove_field(const FieldPath& field);
/// One for each condition, all equally good.
std::vector<Remedy> drop_conditions(const std::vector<Condition>& conditions);
/// `term` is the path of a required pod affinity or anti-affinity term.
Remedy make_preferred(const Subject& subject, const FieldPath& term);
std::vector<Remedy> fewer_replicas(const Subject& subject);
/// To the subject's cure, if it has one.
std::vector<Remedy> change_strategy(const Subject& subject);

}  // namespace schedlint::rules
