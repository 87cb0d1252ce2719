#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_unknown_field(const ObjectSubject& subject, Report& report) {
  using Sort = FieldProblem::Sort;
  const int32_t minor = subject.state().cluster().minor_version();
  for (const FieldProblem& problem : subject.manifest.problems) {
    if (problem.sort == Sort::Unmodelled || subject.state().lifts(problem) ||
        subject.state().refuses(subject.manifest, problem))
      continue;
    const bool may_drop = subject.state().may_drop(subject.manifest, problem);
    const bool is_slip = problem.part == Part::Key && !problem.help.empty();
    const bool surely_wrong =
        is_slip || problem.sort == Sort::Invalid || (minor != 0 && minor <= kModelledMinor);
    report.warn_or_note(surely_wrong, "may be refused: " + problem.message)
        .at(problem)
        .note(may_drop ? "Helm 3 drops it and goes on, and other tools refuse the object; "
                         "`applyMethod` says which you use"
                       : "")
        .help(problem.help);
  }
}

}  // namespace

extern const Rule kUnknownField{
    .id = "unknown-field",
    .level = Level::Warning,
    .needs = Needs::Nothing,
    .summary = "A field is not one of Kubernetes 1.34.",
    .why =
        "`kubectl apply` refuses a field that the server does not know, and other tools drop it in "
        "silence. It is a warning where the field looks like a typo or the snapshot shows a server "
        "that lacks it, and otherwise a note, because a later release may have added it.",
    .fix = "Correct or remove the field.",
    .limits = "Only the mappings that lead to scheduling fields are looked into.",
    .check_object = check_unknown_field,
};

}  // namespace schedlint::rules
