#include <algorithm>
#include <map>

#include "model/collections.h"
#include "model/text.h"
#include "report/terminal.h"

namespace schedlint::report {
namespace {

constexpr size_t kSubjectsShown = 4;
constexpr size_t kLinesShown = 6;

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
  const std::string nodes = target.nodes > 0 ? " on " + count_of(target.nodes, "node") : "";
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
    if (count > 0) parts.push_back(fmt::format("{} {}", count_of(count, "finding"), where));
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

std::string coverage_totals(const Results& results) {
  if (!results.coverage) return {};
  const std::vector<WorkloadAssessment>& workloads = results.assessment.workloads;
  const Coverage& coverage = *results.coverage;
  return fmt::format(
      "coverage: rendered {} of {}{}; judged {} of their {}\n", coverage.rendered,
      count_of(coverage.releases - coverage.skipped, "release"),
      coverage.skipped > 0
          ? fmt::format(", and skipped {} that the change does not reach", coverage.skipped)
          : "",
      std::ssize(workloads) -
          std::ranges::count(workloads, Verdict::Unknown, &WorkloadAssessment::verdict),
      count_of(std::ssize(workloads), "workload"));
}

/// Subjects that come with an explanation get a line each.
std::string line_not_checked(const NotChecked& line) {
  constexpr size_t kLongSubject = 60;
  if (line.subjects.size() < 2 ||
      std::ranges::all_of(line.subjects,
                          [](const std::string& one) { return one.size() < kLongSubject; }) ||
      !line.before.ends_with(": "))
    return printable(line.text(kSubjectsShown));
  NotChecked head = line;
  head.before.resize(head.before.size() - 2);
  head.subjects.clear();
  std::string text = printable(head.text(kSubjectsShown));
  for (size_t index = 0; index < std::min(line.subjects.size(), kLinesShown); ++index)
    text += "\n  " + printable(line.subjects[index]);
  if (line.subjects.size() > kLinesShown)
    text += fmt::format("\n  and {} more, which `--output json` lists",
                        line.subjects.size() - kLinesShown);
  return text;
}

std::string lines_not_checked(const Results& results, bool only_gaps, const Style& style) {
  std::string text;
  for (const NotChecked& line : results.assessment.not_checked) {
    if (line.is_gap || !only_gaps)
      text +=
          fmt::format("{} {}\n", paint("not checked:", Ink::Bold, style), line_not_checked(line));
  }
  return results.coverage && !text.empty()
             ? text + render_settings_to_add(results.coverage->settings_to_add)
             : text;
}

}  // namespace

std::string in_target(std::string_view name) {
  return name.empty() ? "" : " in target " + quote(name);
}

std::string render_summary(const Results& results, const Style& style) {
  const Assessment& assessment = results.assessment;
  auto totals =
      transformed(results.targets, [&](auto& one) { return verdict_totals(assessment, one); });
  if (assessment.workloads.empty())
    totals = {"no workload found in " +
              (results.is_audit ? "the cluster" : count_of(results.files, "file"))};
  std::string text = fmt::format("{}{}{}\n", join(totals, "\n"), totals.size() > 1 ? "\n" : "; ",
                                 finding_totals(results, style));
  for (const std::string& remark : results.remarks) text += printable(remark) + '\n';
  text += hidden_totals(results.hidden, assessment.no_worse);
  std::vector<std::string> passed;
  if (results.other_objects > 0)
    passed.push_back(count_of(results.other_objects, "object") + " of other kinds");
  if (results.not_kubernetes > 0)
    passed.push_back(count_of(results.not_kubernetes, "document") + " with no Kubernetes object");
  if (assessment.waived > 0)
    text += fmt::format("waived: {}\n", count_of(assessment.waived, "finding"));
  if (!passed.empty()) text += fmt::format("passed over: {}\n", join(passed, ", "));
  return text + coverage_totals(results) + lines_not_checked(results, false, style);
}

std::string render_gaps(const Results& results, const Style& style) {
  return lines_not_checked(results, true, style);
}

std::string render_settings_to_add(const std::vector<std::string>& lines) {
  std::string text =
      lines.empty() ? "" : "to say which snapshot is which cluster, add this to .schedlint.yaml:\n";
  for (const std::string& line : lines) text += printable(line) + '\n';
  return text;
}

}  // namespace schedlint::report
