#include "rules/rule.h"

namespace schedlint::rules {
namespace {

std::string advice_for(const UnreadValue& value) {
  if (!value.meant.empty()) return fmt::format("write {}, which it does read", quote(value.meant));
  return value.read_at.empty() ? "look in the chart's templates for the key that they read"
                               : "the chart has this key at " + sample(quote_each(value.read_at));
}

std::optional<Finding> check_unread_value(const UnreadValue& value) {
  return Finding{.ground = Advice{value.meant.empty() ? Severity::Note : Severity::Warning},
                 .predicate = fmt::format("{} sets {}, which its chart never reads", value.release,
                                          quote(value.path.str())),
                 .object = {{}, {}, value.release},
                 .file = value.file,
                 .marks = {{value.path, Part::Key, "no rendered object has this", value.span}},
                 .help = advice_for(value),
                 .fix = value.fix,
                 .cause = value.path.str()};
}

}  // namespace

extern const Rule kUnreadValue{
    .id = "unread-value",
    .level = Level::Warning,
    .needs = Needs::Nothing,
    .summary = "A chart is given a value that it does not use.",
    .why =
        "Helm ignores a value that no template reads, so the pods are scheduled as if it were not "
        "there. It is a warning if the key nearly matches one that the chart reads. Otherwise it "
        "is a note.",
    .fix =
        "Correct the key, move the value to where the chart reads it, or add it to the template.",
    .limits =
        "A near match is confirmed by rendering the chart again, which fails for a chart whose "
        "output is random. The note is only for `nodeSelector`, `tolerations`, `affinity`, "
        "`topologySpreadConstraints`, `resources`, `priorityClassName` and `runtimeClassName`, and "
        "leaves out parts that have `enabled: false`.",
    .check_value = check_unread_value,
};

}  // namespace schedlint::rules
