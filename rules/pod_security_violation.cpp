#include "model/collections.h"
#include "predict/admission/pod_security.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_pod_security_violation(const Subject& subject, Report& report) {
  const auto* refusal = subject.refused(predict::Refusal::Reason::PodSecurity);
  if (refusal == nullptr) return;
  const predict::SecurityVerdict verdict = predict::check_pod_security(
      subject.state(), subject.applied(), subject.outcome.sample.effects.get());
  Diagnostic finding = report.fail(
      subject, "its namespace enforces the Pod Security level " + quote(verdict.policy));
  constexpr size_t kMostMarked = 6;
  std::vector<FieldPath> marked;
  std::vector<std::string> snippet{"securityContext:"};
  for (const SecurityBreach& breach : verdict.breaches) {
    if (breach.is_omission) append_unique(snippet, "  " + breach.cure);
    if (contains(marked, breach.field) || marked.size() == kMostMarked) continue;
    marked.push_back(breach.field);
    finding.at(customary::kTemplate / breach.field,
               breach.is_omission ? "lacks settings that the level requires" : "not allowed");
  }
  finding.note("the API server will say: " + refusal->message);
  if (verdict.breaches.front().is_omission) {
    finding.help("add these to each marked container:", snippet);
  } else {
    finding.help("change the marked fields, or deploy to a namespace whose level allows them");
  }
}

}  // namespace

extern const Rule kPodSecurityViolation{
    .id = "pod-security-violation",
    .level = Level::Proved,
    .summary = "The Pod Security level that the namespace enforces refuses the pods.",
    .why =
        "The API server accepts the controller with only a warning. The controller then fails to "
        "create any pod.",
    .fix =
        "Change the fields that the finding marks, or use a namespace with a more lenient level.",
    .limits =
        "It reads the namespace's `pod-security.kubernetes.io/enforce` label, and not the API "
        "server's default level or exemptions. "
        "It is a warning for a workload whose running pods have the same breach, and on OpenShift.",
    .check = check_pod_security_violation,
};

}  // namespace schedlint::rules
