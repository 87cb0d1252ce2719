#include "model/date.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

std::optional<Finding> check_stale_snapshot(const SnapshotAge& age) {
  if (!age.is_stale()) return std::nullopt;
  return Finding{.predicate = fmt::format("the snapshot is from {}, more than {} ago",
                                          to_text(age.taken), count_of(age.most_days, "day")),
                 .file = age.file,
                 .marks = {{}},
                 .help = "take it again with `schedlint snapshot`"};
}

}  // namespace

extern const Rule kStaleSnapshot{
    .id = "stale-snapshot",
    .level = Level::Warning,
    .summary = "The snapshot is older than the policy's `maxSnapshotAgeDays`.",
    .why = "Verdicts describe the cluster as it was then.",
    .fix = "Take the snapshot again, best from a scheduled job.",
    .limits =
        "A snapshot from `kubectl get` or `--no-pods` has no date. schedlint then uses the file's "
        "modification time, which a git checkout resets.",
    .check_snapshot = check_stale_snapshot,
};

}  // namespace schedlint::rules
