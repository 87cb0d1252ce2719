#include <algorithm>
#include <map>

#include "model/collections.h"
#include "model/text.h"
#include "report/summary.h"
#include "report/terminal.h"
#include "report/wording.h"

namespace schedlint::report {
namespace {

constexpr size_t kSubjectsShown = 4;
constexpr size_t kLinesShown = 6;

using VerdictCounts = std::map<Verdict, int64_t>;

std::string describe_verdicts(const VerdictCounts& counts, const std::string& where) {
  int64_t total = 0;
  std::vector<std::string> parts;
  for (const auto& [verdict, count] : counts) {
    total += count;
    parts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  return fmt::format("{}{}{}{}", count_of(total, "workload"), where, parts.empty() ? "" : ": ",
                     join(parts, ", "));
}

std::vector<std::string> verdict_totals(const Results& results, const Style& style) {
  constexpr size_t kMostTargets = 5;
  if (results.assessment.workloads.empty())
    return {"no workload found in " +
            (results.is_audit ? "the cluster" : count_of(results.files, "file"))};
  const bool is_folded = results.targets.size() > kMostTargets && !style.shows_all;
  std::map<std::string_view, VerdictCounts> by_target;
  for (const WorkloadAssessment& one : results.assessment.workloads)
    ++by_target[is_folded ? std::string_view() : one.target][one.verdict];
  if (is_folded)
    return {
        describe_verdicts(by_target[""], fmt::format(" in {} targets", results.targets.size()))};
  return transformed(results.targets, [&](const TargetSize& target) {
    return describe_verdicts(by_target[target.name],
                             (target.nodes > 0 ? " on " + count_of(target.nodes, "node") : "") +
                                 (target.platform.empty() ? "" : " (" + target.platform + ")") +
                                 in_target(target.name));
  });
}

std::string hidden_totals(const Hidden& hidden, size_t no_worse) {
  std::vector<std::string> parts;
  for (const auto& [count, where] : {std::pair(hidden.in_baseline, "in the baseline"),
                                     std::pair(hidden.before_change, "from before this change"),
                                     std::pair(hidden.in_other_files, "in other files"),
                                     std::pair(no_worse, "no worse than before")}) {
    if (count > 0) parts.push_back(fmt::format("{} {}", count_of(count, "finding"), where));
  }
  return parts.empty() ? "" : fmt::format("not shown: {}", join(parts, ", "));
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
      "coverage: rendered {} of {}{}; judged {} of their {}", coverage.rendered,
      count_of(coverage.releases - coverage.skipped, "release"),
      coverage.skipped > 0
          ? fmt::format(", and skipped {} that the change does not reach", coverage.skipped)
          : "",
      std::ssize(workloads) -
          std::ranges::count(workloads, Verdict::Unknown, &WorkloadAssessment::verdict),
      count_of(std::ssize(workloads), "workload"));
}

/// Subjects that come with an explanation get a line each.
std::string line_not_checked(const NotChecked& line, const Style& style) {
  if (style.shows_all) return printable(line.text());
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
    text += fmt::format("\n  and {} more, which `--all` lists", line.subjects.size() - kLinesShown);
  return text;
}

/// A long list of clusters is cut short, since `discover` prints it whole.
std::string some_settings_to_add(std::vector<std::string> lines, const Style& style) {
  if (lines.size() > kLinesShown && !style.shows_all) {
    const size_t more = lines.size() - kSubjectsShown;
    lines.resize(kSubjectsShown);
    lines.push_back(fmt::format("  # and {} more, which `schedlint discover` prints", more));
  }
  return render_settings_to_add(lines);
}

std::string_view label_of(const NotChecked& line) {
  return line.is_known ? "not checked, as before" : "not checked";
}

std::string lines_not_checked(const Results& results, bool only_gaps, const Style& style) {
  std::string text;
  for (const NotChecked& line : results.assessment.not_checked) {
    if (line.is_new_gap() || !only_gaps)
      text += fmt::format("{} {}\n", paint(fmt::format("{}:", label_of(line)), Ink::Bold, style),
                          line_not_checked(line, style));
  }
  if (const std::string hint = snapshot_hint(results); !hint.empty()) text += hint + '\n';
  return results.coverage && !text.empty()
             ? text + some_settings_to_add(results.coverage->settings_to_add, style)
             : text;
}

}  // namespace

std::string in_target(std::string_view name) {
  return name.empty() ? "" : " in target " + quote(name);
}

std::vector<std::string> total_lines(const Results& results, const Style& style) {
  const Assessment& assessment = results.assessment;
  std::vector<std::string> lines = verdict_totals(results, style);
  if (lines.size() == 1) {
    lines.back() += "; " + finding_totals(results, style);
  } else {
    lines.push_back(finding_totals(results, style));
  }
  if (results.is_what_if)
    lines.push_back(fmt::format("{} is only a what-if", describe_what_if(results)));
  append(lines, transformed(results.remarks, printable));
  lines.push_back(hidden_totals(results.hidden, assessment.no_worse));
  if (assessment.waived > 0) lines.push_back("waived: " + count_of(assessment.waived, "finding"));
  std::vector<std::string> passed;
  if (results.other_objects > 0)
    passed.push_back(count_of(results.other_objects, "object") + " of other kinds");
  if (results.not_kubernetes > 0)
    passed.push_back(count_of(results.not_kubernetes, "document") + " with no Kubernetes object");
  if (!passed.empty()) lines.push_back("passed over: " + join(passed, ", "));
  lines.push_back(coverage_totals(results));
  std::erase(lines, "");
  return lines;
}

std::string render_summary(const Results& results, const Style& style) {
  return join(total_lines(results, style), "\n") + '\n' + lines_not_checked(results, false, style);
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
