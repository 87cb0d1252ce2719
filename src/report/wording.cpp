#include "report/wording.h"

#include "model/collections.h"
#include "model/text.h"
#include "model/well_known.h"

namespace schedlint::report {
namespace {

bool has_finding(const Results& results, Severity severity) {
  return contains(results.assessment.findings, severity, &Finding::severity);
}

/// An audit or a what-if accepts nothing, so it says what it found.
std::string what_was_found(const Results& results) {
  if (std::string counts = count_findings(results); !counts.empty()) return counts;
  const auto failing =
      std::ranges::count_if(results.assessment.workloads, &WorkloadAssessment::fails);
  if (failing > 0)
    return fmt::format("nothing new, but {} lack{} nodes", count_of(failing, "workload"),
                       failing == 1 ? "s" : "");
  return results.hidden.in_baseline + results.assessment.no_worse > 0 ? "nothing new"
                                                                      : "no findings";
}

std::string verdict_on_files(const Results& results, bool has_gap) {
  if (has_finding(results, Severity::Error)) return "Rejected";
  if (results.fails())
    return has_finding(results, results.fails_from) ? "Rejected for its warnings"
                                                    : "Rejected, since not all was checked";
  if (has_finding(results, Severity::Warning)) return "Accepted, with warnings";
  if (has_gap) return "Accepted, but not all was checked";
  if (results.hidden.in_baseline + results.hidden.before_change > 0)
    return "Nothing new, but older findings remain";
  const bool skips_some = results.coverage && results.coverage->skipped > 0;
  return results.assessment.workloads.empty() && !skips_some ? "No workload found" : "Accepted";
}

}  // namespace

Headline headline_of(const Results& results) {
  if (!results.errors.empty()) return {"error", "Some input could not be read"};
  const bool has_gap = std::ranges::any_of(results.assessment.not_checked, &NotChecked::is_gap);
  const std::string text =
      results.is_what_if
          ? fmt::format("{} for {}: {}",
                        results.assessment.survivals.empty() ? "What-if," : "Audit, with a what-if",
                        describe_what_if(results), what_was_found(results))
      : results.is_audit ? "Audit: " + what_was_found(results)
                         : verdict_on_files(results, has_gap);
  return {results.fails()                                                     ? "error"
          : has_finding(results, Severity::Warning)                           ? "warning"
          : !has_gap && (text == "Accepted" || text.ends_with("no findings")) ? "fine"
                                                                              : "note",
          text};
}

std::string domain_noun(const std::string& key) {
  return key == known::kZone.view() ? "zone" : key == known::kHostname.view() ? "node" : quote(key);
}

std::string describe_what_if(const Results& results) {
  const Assessment& assessment = results.assessment;
  if (!assessment.survivals.empty())
    return "the loss of each " + domain_noun(assessment.survivals.front().key);
  if (assessment.plans.size() != 1) return results.is_what_if ? "a change to the nodes" : "";
  const Plan& plan = assessment.plans.front();
  return fmt::format("the {} of {}", name_of(plan.action), count_of(plan.nodes, "node"));
}

std::string count_findings(const Results& results) {
  std::vector<std::string> parts;
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    if (const auto count =
            std::ranges::count(results.assessment.findings, severity, &Finding::severity))
      parts.push_back(count_of(count, name_of(severity)));
  }
  return join(parts, ", ");
}

std::string describe_fix(const Fix& fix) {
  const std::array<std::string, 3> ways{"apply with --fix", "apply with --unsafe-fixes",
                                        "apply by hand, since " + fix.why_manual};
  return fmt::format("{}{} (checked; {})", fix.title, fix.file.empty() ? "" : ", in " + fix.file,
                     ways.at(static_cast<size_t>(fix.use)));
}

std::string sentence_case(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

std::string heading_case(const std::string& text) {
  const bool is_ours = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ ") == std::string::npos;
  return is_ours ? replace_all(sentence_case(lowercase(text)), "Cpu", "CPU")
                 : replace_all(text, " FREE", " free");
}

std::string snapshot_hint(const Results& results) {
  const bool has_none = std::ranges::all_of(
      results.targets, [](const TargetSize& one) { return one.snapshot.empty(); });
  return has_none && results.errors.empty() &&
                 std::ranges::any_of(results.assessment.not_checked, &NotChecked::is_new_gap)
             ? "no snapshot: `schedlint init` takes one of your current cluster; or pass `--live`"
             : "";
}

}  // namespace schedlint::report
