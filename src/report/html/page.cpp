#include <map>

#include "model/collections.h"
#include "model/text.h"
#include "report/html/markup.h"
#include "report/report.h"
#include "report/tables.h"

namespace schedlint::report {
namespace {

constexpr size_t kMostDomainsOnPage = 24;
constexpr size_t kMostPodsOnPage = 2000;

std::string sentence_case(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string section_html(std::string_view title, std::string_view content) {
  return fmt::format("<section><h2>{}</h2>\n{}</section>\n", prose(title), content);
}

std::string table_html(const Table& shown) {
  std::string content;
  for (const std::vector<std::string>& row : shown.rows) {
    const bool is_head = &row == shown.rows.data();
    content += is_head ? "<div class=wide tabindex=0><table><tr>" : "<tr class=item>";
    for (const std::string& cell : row)
      content += fmt::format("<{0}>{1}</{0}>", is_head ? "th" : "td", html(cell));
    content += "</tr>\n";
  }
  if (!shown.rows.empty()) content += "</table></div>";
  for (const std::string& note : shown.notes)
    content += fmt::format("<p>{}</p>", prose(sentence_case(note)));
  return section_html(sentence_case(shown.title), content);
}

std::string findings_html(const Results& results) {
  std::string content;
  for (const InputError& error : results.errors) content += input_error_html(error);
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    for (const Finding& finding : results.assessment.findings)
      content += finding.severity() == severity ? finding_html(finding) : "";
  }
  return content.empty() ? "" : section_html("Findings", content);
}

std::string tables_html(const Assessment& assessment) {
  std::string text;
  for (const Survival& survival : assessment.survivals)
    text += table_html(survival_table(survival, kMostDomainsOnPage));
  for (const Plan& plan : assessment.plans)
    text += table_html(plan_table(plan, kMostPodsOnPage)) +
            table_html(room_table("room afterwards", plan.room));
  std::map<std::string, std::vector<PoolRoom>> by_target;
  for (const PoolRoom& room : assessment.room) by_target[room.target].push_back(room);
  for (const auto& [target, room] : by_target)
    text += assessment.plans.empty()
                ? table_html(room_table("room by pool" + in_target(target), room))
                : "";
  return text;
}

}  // namespace

std::string render_html(const Results& results, std::string_view version) {
  const Assessment& assessment = results.assessment;
  const auto has = [&](Severity severity) {
    return contains(assessment.findings, severity, &Finding::severity);
  };
  const auto [level, headline] =
      !results.errors.empty()  ? std::pair("error", "Some input could not be read")
      : has(Severity::Error)   ? std::pair("error", "Rejected")
      : has(Severity::Warning) ? std::pair("warning", "Accepted, with warnings")
      : std::ranges::any_of(assessment.not_checked, &NotChecked::is_gap)
          ? std::pair("note", "Accepted, but not all was checked")
          : std::pair("fine", "Accepted");
  std::string summary;
  const std::string totals = render_summary(results, {});
  for (const std::string_view line : split(totals, "\n"))
    summary += line.empty() ? "" : fmt::format("<p>{}</p>", prose(line));
  return fmt::format(
      R"(<!doctype html>
<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>schedlint: {headline}</title>
<style>{style}</style>
<script>document.documentElement.className = 'scripted'</script>
<header class={level}><h1>schedlint: {headline}</h1>{summary}</header>
<form id=filter role=search><input type=search name=words aria-label="Filter" placeholder="Filter by name, namespace, rule or file">
<select name=level aria-label="Level"><option value="">Everything<option value=error>Errors<option value="error warning">Errors and warnings</select></form>
<main>{findings}{workloads}{tables}</main>
<footer>Made by schedlint {version}</footer>
<script>{script}</script>
</html>
)",
      fmt::arg("headline", headline), fmt::arg("level", level), fmt::arg("summary", summary),
      fmt::arg("style", html_asset("report.css")), fmt::arg("findings", findings_html(results)),
      fmt::arg("workloads", assessment.workloads.empty()
                                ? ""
                                : section_html("Workloads", workloads_html(assessment.workloads))),
      fmt::arg("tables", tables_html(assessment)), fmt::arg("version", html(version)),
      fmt::arg("script", html_asset("report.js")));
}

}  // namespace schedlint::report
