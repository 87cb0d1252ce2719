#include <algorithm>

#include "model/text.h"
#include "report/terminal.h"

namespace schedlint::report {
namespace {

std::string verdict_totals(const Assessment& assessment) {
  std::vector<std::string> parts;
  for (const Verdict verdict : {Verdict::Fits, Verdict::Preempts, Verdict::ScalesUp,
                                Verdict::Pending, Verdict::Refused, Verdict::Unknown}) {
    const int64_t count =
        std::ranges::count(assessment.workloads, verdict, &WorkloadAssessment::verdict);
    if (count > 0) parts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  const std::string nodes =
      assessment.node_count > 0
          ? " on " + count_of(static_cast<int64_t>(assessment.node_count), "node")
          : "";
  return fmt::format("{}{}: {}", count_of(std::ssize(assessment.workloads), "workload"), nodes,
                     join(parts, ", "));
}

std::string finding_totals(const Results& results, const Style& style) {
  std::vector<std::string> parts;
  if (!results.errors.empty())
    parts.push_back(paint(count_of(std::ssize(results.errors), "input error"), Ink::Error, style));
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    const int64_t count =
        std::ranges::count(results.assessment.findings, severity, &Finding::severity);
    if (count > 0)
      parts.push_back(paint(count_of(count, name_of(severity)), ink_of(severity), style));
  }
  return parts.empty() ? paint("no findings", Ink::Good, style) : join(parts, ", ");
}

}  // namespace

std::string render_summary(const Results& results, const Style& style) {
  const Assessment& assessment = results.assessment;
  const std::string workloads =
      assessment.workloads.empty()
          ? "no workload found in " + count_of(static_cast<int64_t>(results.files), "file")
          : verdict_totals(assessment);
  std::string text = fmt::format("{}; {}\n", workloads, finding_totals(results, style));
  std::vector<std::string> passed;
  if (results.other_objects > 0) {
    passed.push_back(count_of(static_cast<int64_t>(results.other_objects), "object") +
                     " of other kinds");
  }
  if (results.not_kubernetes > 0) {
    passed.push_back(count_of(static_cast<int64_t>(results.not_kubernetes), "document") +
                     " with no Kubernetes object");
  }
  if (assessment.waived > 0)
    text +=
        fmt::format("waived: {}\n", count_of(static_cast<int64_t>(assessment.waived), "finding"));
  if (!passed.empty()) text += fmt::format("passed over: {}\n", join(passed, ", "));
  for (const std::string& line : assessment.not_checked) {
    text += fmt::format("{} {}\n", paint("not checked:", Ink::Bold, style), printable(line));
  }
  return text;
}

}  // namespace schedlint::report
