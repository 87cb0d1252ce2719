#include "engine/live/live_findings.h"

#include "engine/live/live_deploy.h"

namespace schedlint::engine {

void add_live_findings(std::vector<rules::LiveReports::Entry> found, const Symbol& ns,
                       const Options& options, Assessment& assessment) {
  policy::FindingFilter finding_filter = options.finding_filter();
  for (rules::LiveReports::Entry& one : found) {
    if (!ns.empty() && one.object.ns != ns) continue;
    finding_filter.apply({share(Workload{one.object})}, one.findings);
    append(assessment.findings, one.findings);
  }
  assessment.waived += finding_filter.waived();
}

}  // namespace schedlint::engine
