#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

void check_runtime_class_missing(const Subject& subject, Report& report) {
  report_late_object(subject, Kind::RuntimeClass, report);
  const auto* refusal = subject.refused(predict::Refusal::Reason::RuntimeClassMissing);
  if (refusal == nullptr) return;
  const Symbol name(refusal->by);
  const std::vector<std::string> classes = names_of(subject.state().objects().list<RuntimeClass>());
  report.fail(subject, "there is no RuntimeClass " + quote(name))
      .at(refusal->field)
      .help(suggest_name(name.view(), classes))
      .remedies(name_nearest(refusal->field, name.view(), classes));
}

}  // namespace

extern const Rule kRuntimeClassMissing{
    .id = "runtime-class-missing",
    .level = Level::Proved,
    .summary = "The pod names a RuntimeClass that does not exist.",
    .why = "The API server refuses every pod.",
    .fix = "Create the class in the same apply, or correct the name.",
    .limits =
        "It needs a snapshot that lists RuntimeClasses. It is only a warning if a custom resource "
        "in the files may create one.",
    .check = check_runtime_class_missing,
};

}  // namespace schedlint::rules
