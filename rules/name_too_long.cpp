#include "model/text.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_name_too_long(const Subject& subject, Report& report) {
  const auto* refusal = subject.refused(predict::Refusal::Reason::NameTooLong);
  if (refusal == nullptr) return;
  report.fail(subject, refusal->message)
      .at(refusal->field)
      .note(subject.traits().has_ordinals
                ? "its pods get the name and a hash as the label `controller-revision-hash`, which "
                  "can have 63 characters"
                : "its pods get the Job's name as a label, which can have 63 characters")
      .help("shorten the name");
}

}  // namespace

extern const Rule kNameTooLong{
    .id = "name-too-long",
    .level = Level::Proved,
    .needs = Needs::Nothing,
    .summary = "A StatefulSet, Job or CronJob has a name that is too long for its pods' labels.",
    .why =
        "The name of a StatefulSet or a CronJob can have 52 characters, and that of a Job 63. The "
        "API server stores a StatefulSet with a longer name, and then refuses each of its pods.",
    .fix = "Shorten the name.",
    .limits =
        "It is a warning for a StatefulSet with 53 characters, and for a chart whose release name "
        "is not known.",
    .check = check_name_too_long,
};

}  // namespace schedlint::rules
