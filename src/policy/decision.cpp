#include "policy/decision.h"

#include <algorithm>
#include <map>

namespace schedlint::policy {

namespace {

Decision decision_for(Severity severity) {
  if (severity == Severity::Error) return Decision::Reject;
  return severity == Severity::Warning ? Decision::Warn : Decision::Accept;
}

}  // namespace

Decision decide(const std::vector<Finding>& findings) {
  Severity worst = Severity::Note;
  for (const Finding& finding : findings) worst = std::max(worst, finding.severity);
  return decision_for(worst);
}

void decide_again(Assessment& assessment) {
  std::map<std::pair<std::string, std::string>, Severity> worst;
  for (const Finding& finding : assessment.findings) {
    Severity& so_far = worst[{finding.target, finding.object}];
    so_far = std::max(so_far, finding.severity);
  }
  for (WorkloadAssessment& workload : assessment.workloads) {
    if (workload.decision == Decision::Accept) continue;
    workload.decision =
        std::min(workload.decision, decision_for(worst[{workload.target, workload.meta.id()}]));
  }
}

}  // namespace schedlint::policy
