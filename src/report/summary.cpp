#include <algorithm>
#include <map>

#include "model/text.h"
#include "report/terminal.h"

namespace schedlint::report {
namespace {

constexpr size_t kSubjectsShown = 4;

std::string verdict_totals(const Assessment& assessment, const TargetSize& target) {
  std::map<Verdict, int64_t> counts;
  int64_t total = 0;
  for (const WorkloadAssessment& workload : assessment.workloads) {
    if (workload.target != target.name) continue;
    ++counts[workload.verdict];
    ++total;
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [verdict, count] : counts)
    parts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  const std::string nodes =
      target.nodes > 0 ? " on " + count_of(static_cast<int64_t>(target.nodes), "node") : "";
  const std::string platform = target.platform.empty() ? "" : fmt::format(" ({})", target.platform);
  return fmt::format("{}{}{}{}{}{}", count_of(total, "workload"), nodes, platform,
                     in_target(target.name), parts.empty() ? "" : ": ", join(parts, ", "));
}

std::string hidden_totals(const Hidden& hidden, size_t no_worse) {
  std::vector<std::string> parts;
  for (const auto& [count, where] : {std::pair(hidden.in_baseline, "in the baseline"),
                                     std::pair(hidden.before_change, "from before this change"),
                                     std::pair(hidden.in_other_files, "in other files"),
                                     std::pair(no_worse, "no worse than before")}) {
    if (count > 0)
      parts.push_back(
          fmt::format("{} {}", count_of(static_cast<int64_t>(count), "finding"), where));
  }
  return parts.empty() ? "" : fmt::format("not shown: {}\n", join(parts, ", "));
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

std::string in_target(std::string_view name) {
  return name.empty() ? "" : " in target " + quote(name);
}

std::string render_summary(const Results& results, const Style& style) {
  const Assessment& assessment = results.assessment;
  std::vector<std::string> totals;
  totals.reserve(results.targets.size());
  for (const TargetSize& target : results.targets)
    totals.push_back(verdict_totals(assessment, target));
  if (assessment.workloads.empty())
    totals = {
        "no workload found in " +
        (results.is_audit ? "the cluster" : count_of(static_cast<int64_t>(results.files), "file"))};
  std::string text = fmt::format("{}{}{}\n", join(totals, "\n"), totals.size() > 1 ? "\n" : "; ",
                                 finding_totals(results, style));
  for (const std::string& remark : results.remarks) text += printable(remark) + '\n';
  text += hidden_totals(results.hidden, assessment.no_worse);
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
  for (const NotChecked& line : assessment.not_checked) {
    text += fmt::format("{} {}\n", paint("not checked:", Ink::Bold, style),
                        printable(line.text(kSubjectsShown)));
  }
  return text;
}

}  // namespace schedlint::report
