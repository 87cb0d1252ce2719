#include "policy/decision.h"

#include <algorithm>

namespace schedlint::policy {

Decision decide(const std::vector<Finding>& findings) {
  Severity worst = Severity::Note;
  for (const Finding& finding : findings) worst = std::max(worst, finding.severity);
  if (worst == Severity::Error) return Decision::Reject;
  return worst == Severity::Warning ? Decision::Warn : Decision::Accept;
}

}  // namespace schedlint::policy
