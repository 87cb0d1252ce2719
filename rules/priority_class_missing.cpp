#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

void check_priority_class_missing(const Subject& subject, Report& report) {
  report_late_object(subject, Kind::PriorityClass, report);
  const auto* refusal = subject.refused(predict::Refusal::Reason::PriorityClassMissing);
  if (refusal == nullptr) return;
  const Symbol name(refusal->by);
  const std::vector<std::string> classes =
      names_of(subject.state().objects().list<PriorityClass>());
  report.fail(subject, "there is no PriorityClass " + quote(name))
      .at(refusal->field)
      .help(suggest_name(name.view(), classes))
      .remedies(name_nearest(refusal->field, name.view(), classes))
      .remedy(remove_field(refusal->field));
}

}  // namespace

extern const Rule kPriorityClassMissing{
    .id = "priority-class-missing",
    .level = Level::Proved,
    .summary = "The pod names a PriorityClass that does not exist.",
    .why = "The API server accepts the controller, and then refuses every pod that it creates.",
    .fix = "Create the class in the same apply, or correct the name.",
    .limits = "It needs a snapshot that lists PriorityClasses.",
    .check = check_priority_class_missing,
};

}  // namespace schedlint::rules
