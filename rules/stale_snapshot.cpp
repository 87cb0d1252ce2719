#include "rules/rule.h"

namespace schedlint::rules {

// It has no check: the command line raises it, for the engine has no clock.
extern const Rule kStaleSnapshot{
    .id = "stale-snapshot",
    .level = Level::Warning,
    .summary = "The snapshot is older than the policy's `maxSnapshotAgeDays`.",
    .why = "Verdicts describe the cluster as it was then.",
    .fix = "Take the snapshot again, best from a scheduled job.",
    .limits =
        "A snapshot whose header has no date, as from `kubectl get` or `--no-pods`, goes by its "
        "file's time, which a checkout resets.",
};

}  // namespace schedlint::rules
