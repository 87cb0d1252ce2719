#include "rules/rule.h"

namespace schedlint::rules {
namespace {

std::optional<Finding> check_unread_value(const UnreadValue& value) {
  return Finding{.ground = Advice{Severity::Note},
                 .predicate = fmt::format("{} sets {}, which its chart never reads", value.release,
                                          quote(value.path.str())),
                 .object = {{}, {}, value.release},
                 .file = value.file,
                 .marks = {{value.path, Part::Key, "no rendered object has this", value.span}},
                 .help = "look in the chart's templates for the key that they read"};
}

}  // namespace

extern const Rule kUnreadValue{
    .id = "unread-value",
    .level = Level::Note,
    .needs = Needs::Nothing,
    .summary = "A chart is given a value that would place its pods, and does not use it.",
    .why =
        "Helm ignores a value that no template reads, so the pods are scheduled as if it were not "
        "there.",
    .fix = "Move the value to the key that the chart reads, or add it to the template.",
    .limits =
        "It looks at `nodeSelector`, `tolerations`, `affinity`, `topologySpreadConstraints`, "
        "`resources`, `priorityClassName` and `runtimeClassName`, and at keys that are one letter "
        "off. It leaves out parts that have `enabled: false`. A value counts as read if all its "
        "words occur somewhere in the output.",
    .check_value = check_unread_value,
};

}  // namespace schedlint::rules
