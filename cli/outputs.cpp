#include "cli/outputs.h"

#include "project/git.h"
#include "report/ci_formats.h"
#include "rules/registry.h"

namespace schedlint::cli {
namespace {

std::string render_text(const Results& results, View view, const report::Style& style) {
  if (view == View::Findings) return report::render_findings(results.assessment.findings, style);
  const std::string text =
      (view == View::Explanation ? report::render_explanation : report::render_headroom)(
          results.assessment, style) +
      report::render_concise(results, style);
  return results.assessment.findings.empty() ? text : text + '\n';
}

std::string path_in_repository(const std::string& file) {
  if (file.starts_with('<')) return file;  // Standard input, or the cluster.
  const std::string path =
      read::disk().identity(file).lexically_relative(project::repository_of(read::disk(), "."));
  return path.starts_with("../") ? file : path;
}

std::vector<report::RuleText> rule_texts() {
  std::vector<report::RuleText> texts;
  for (const rules::Rule* rule : rules::all_rules())
    texts.push_back({rule->id, rule->summary, rule->why, rule->fix});
  return texts;
}

}  // namespace

Output Output::parse(const std::string& text) {
  const size_t equals = text.find('=');
  return {text.substr(0, equals), equals == std::string::npos ? "" : text.substr(equals + 1)};
}

std::vector<std::string> Output::formats(View view) {
  if (view == View::Headroom) return {"text", "json"};
  if (view == View::Explanation) return {"text", "json", "html"};
  return {"text", "json", "concise", "sarif", "github", "gitlab", "junit", "html", "markdown"};
}

std::string render(const Output& output, const Results& results, View view,
                   const report::Style& style) {
  if (output.format == "json") return report::render_json(results, view == View::Explanation);
  if (output.format == "html") return report::render_html(results, SCHEDLINT_VERSION);
  if (output.format == "markdown") return report::render_markdown(results);
  if (output.format == "sarif")
    return report::render_sarif(results, rule_texts(), SCHEDLINT_VERSION, path_in_repository);
  if (output.format == "github") return report::render_github(results, path_in_repository);
  if (output.format == "gitlab") return report::render_gitlab(results, path_in_repository);
  if (output.format == "junit") return report::render_junit(results);
  std::string text = output.format == "concise" ? report::render_concise(results, style)
                                                : render_text(results, view, style);
  for (const Survival& survival : results.assessment.survivals)
    text += report::render_survival(survival, style);
  for (const Plan& plan : results.assessment.plans) text += report::render_plan(plan, style);
  if (output.format == "text" && view == View::Findings)
    text += report::render_notes(results.assessment.findings, style);
  return text + report::render_summary(results, style);
}

std::string render_quietly(const Output& output, Results results, const report::Style& style) {
  if (output.format != "text" && output.format != "concise")
    return render(output, results, View::Findings, style);
  std::erase_if(results.assessment.findings,
                [](const Finding& one) { return one.severity() == Severity::Note; });
  return (output.format == "concise" ? report::render_concise(results, style)
                                     : render_text(results, View::Findings, style)) +
         report::render_gaps(results, style);
}

}  // namespace schedlint::cli
