#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_admission_refuses_pods(const Subject& subject, Report& report) {
  const auto* refusal = subject.refused(predict::Refusal::Reason::Policy);
  if (refusal == nullptr) return;
  const std::string refused = !refusal->resource.empty()  ? "its " + refusal->resource.str()
                              : subject.applied().refusal ? "it"
                                                          : "them";
  report.fail(subject, fmt::format("{} does not let {} in", refusal->by, refused))
      .at(refusal->field)
      .note("the API server will say: " + refusal->message);
}

}  // namespace

extern const Rule kAdmissionRefusesPods{
    .id = "admission-refuses-pods",
    .level = Level::Proved,
    .summary =
        "An admission policy refuses the workload or its pods, or the Service of a required "
        "webhook is missing.",
    .why =
        "A policy or a webhook for pods does not check the Deployment or other controller. The API "
        "server accepts the controller, which then fails to create any pod.",
    .fix =
        "Change what the policy's message asks for. For a webhook, bring its Service back or "
        "delete its configuration.",
    .limits =
        "schedlint runs ValidatingAdmissionPolicies, and not the validating rules of Kyverno or "
        "Gatekeeper. A policy that reads its parameters, the user or a namespace's annotations is "
        "listed as not checked.",
    .check = check_admission_refuses_pods,
};

}  // namespace schedlint::rules
