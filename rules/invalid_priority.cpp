#include "predict/admission/priority_classes.h"
#include "prove/prover.h"
#include "rules/remedies.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

using ClassSort = predict::ClassFault::Sort;

void check_invalid_priority_object(const ObjectSubject& subject, Report& report) {
  const auto* written = subject.manifest.as<PriorityClass>();
  if (written == nullptr) return;
  const auto fault =
      predict::class_fault(*written, subject.state().cluster(), subject.state().manifests(),
                           !subject.manifest.is_merged());
  if (!fault) return;
  const auto refuse = [&](const std::string& why) {
    return report.refuse(
        prove::class_refusal(subject.facts, subject.manifest, fault->other != nullptr), why);
  };
  constexpr const char* kRecreate = "make a class with another name, or delete this one first";
  switch (fault->sort) {
    case ClassSort::ReservedName:
      refuse("names that start with `system-` are for the built-in classes")
          .at({"metadata", "name"})
          .help("choose another name");
      break;
    case ClassSort::TooHigh:
      refuse(fmt::format("a value may be at most {}", predict::kHighestUserPriority))
          .at({"value"})
          .help("lower it")
          .remedy({fmt::format("set `value: {}`", predict::kHighestUserPriority),
                   {Change::set({"value"}, std::to_string(predict::kHighestUserPriority))}});
      break;
    case ClassSort::ValueChanged:
      refuse("its value cannot change")
          .at({"value"}, fmt::format("the live class has {}", fault->other->value))
          .help(kRecreate);
      break;
    case ClassSort::PolicyChanged:
      refuse("its `preemptionPolicy` cannot change")
          .at({"preemptionPolicy"}, "differs from the live class")
          .help(kRecreate);
      break;
    case ClassSort::SecondDefault:
      refuse(quote(fault->other->meta.name) + " is already the global default")
          .at({"globalDefault"})
          .help("set `globalDefault: false` on that class, earlier in the same apply");
      break;
  }
}

void check_invalid_priority(const Subject& subject, Report& report) {
  const auto* refusal = subject.refused(predict::Refusal::Reason::PriorityMismatch);
  if (refusal == nullptr) return;
  report
      .fail(subject, refusal->by.empty()
                         ? "only a PriorityClass may set this field"
                         : "this field differs from PriorityClass " + quote(refusal->by))
      .at(refusal->field)
      .note("the API server will say: " + refusal->message)
      .help("remove it, and name a class that has this value in `priorityClassName`")
      .remedy(remove_field(refusal->field));
}

}  // namespace

extern const Rule kInvalidPriority{
    .id = "invalid-priority",
    .level = Level::Error,
    .needs = Needs::Nothing,
    .summary =
        "The API server refuses a PriorityClass, or a pod's own `priority` or `preemptionPolicy`.",
    .why =
        "A class may not be above one billion, take a `system-` name, be a second global default, "
        "or change its value or policy. A pod takes both fields from its class.",
    .fix = "Correct the class. Remove the fields from the pod.",
    .limits =
        "Classes are judged as if all the files were applied, so one apply may make another class "
        "the global default.",
    .check = check_invalid_priority,
    .check_object = check_invalid_priority_object,
};

}  // namespace schedlint::rules
