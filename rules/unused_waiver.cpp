#include "rules/rule.h"

namespace schedlint::rules {

// It has no check: the policy raises it, once every other rule has spoken.
extern const Rule kUnusedWaiver{
    .id = "unused-waiver",
    .level = Level::Warning,
    .summary = "A waiver matches no finding, or is of a sort that the policy does not allow.",
    .why = "A waiver that has outlived its finding hides the next one.",
    .fix = "Remove it, or correct its rule id.",
    .limits = "Only objects that were judged against a cluster are looked at.",
};

}  // namespace schedlint::rules
