#include "predict/admission/device_claims.h"
#include "predict/apply/merge_objects.h"
#include "predict/apply/refused_updates.h"
#include "prove/prover.h"
#include "rules/devices.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

using Reason = predict::Refusal::Reason;

void check_invalid_scheduling_field_object(const ObjectSubject& subject, Report& report) {
  for (const FieldProblem& problem : subject.manifest.problems) {
    const std::optional<prove::Diagnosis> diagnosis =
        prove::field_refusal(subject.facts, subject.manifest, problem);
    if (!diagnosis) continue;
    report.refuse(*diagnosis, problem.message)
        .at(problem)
        .help(problem.help)
        .remedies(problem.remedies);
  }
  if (!subject.manifest.is_merged() || !subject.manifest.deploy.hook.empty()) return;
  const Object& written = *subject.manifest.object;
  std::vector<FieldPath> changed = predict::immutable_changes(written, subject.state());
  if (predict::device_claim_spec(written) != nullptr &&
      predict::changes_device_object(written, subject.state().start()))
    changed.push_back(requests_path(subject.manifest.meta().kind));
  for (const FieldPath& field : changed) {
    report
        .refuse(facts::Uncertainty{facts::Doubt::Replaced},
                "it changes what cannot change on a live object")
        .at(field, "differs from the live object")
        .help("restore the live value, or give it a new name");
  }
}

void check_invalid_scheduling_field(const Subject& subject, Report& report) {
  if (const auto* refusal = subject.refused(Reason::ImmutableField)) {
    report.fail(subject, "it changes what cannot change on a live object")
        .at_key(refusal->field, "differs from the live object")
        .note("the API server will say: " + refusal->message)
        .help("restore the live value, or delete the object before this apply");
  }
  if (const auto* refusal = subject.refused(Reason::LeftoverRollingUpdate)) {
    report.fail(subject, "a server-side apply leaves the live `rollingUpdate` beside `Recreate`")
        .at(refusal->field)
        .note("the API server will say: " + refusal->message)
        .help("first deploy it with `rollingUpdate` written out, or apply this change client-side");
  }
  if (const auto* refusal = subject.refused(Reason::InvalidPod)) {
    report.fail(subject, refusal->message).at(refusal->field).help("correct or remove this field");
  }
}

}  // namespace

extern const Rule kInvalidSchedulingField{
    .id = "invalid-scheduling-field",
    .level = Level::Error,
    .needs = Needs::Nothing,
    .summary = "The API server refuses a field that bears on scheduling.",
    .why =
        "The object is never stored, so it makes no pod. The usual causes are an unquoted `true`, "
        "`yes` or `1` where a string belongs, a misspelt key or operator, a field at the wrong "
        "level, a bad quantity, and a change to a field that cannot change.",
    .fix = "Correct the field; the finding says how.",
    .limits =
        "Most fields that do not bear on scheduling are not validated. A changed bare Pod, claim, "
        "volume or class only gets a warning, since people often delete the old one first. So does "
        "a Job that has finished or gets another template.",
    .check = check_invalid_scheduling_field,
    .check_object = check_invalid_scheduling_field_object,
};

}  // namespace schedlint::rules
