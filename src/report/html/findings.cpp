#include <set>

#include "model/text.h"
#include "report/html/markup.h"
#include "report/report.h"
#include "report/wording.h"

namespace schedlint::report {
namespace {

using WorkloadAnchors = std::set<std::string>;

std::string excerpt_html(std::vector<Mark> marks) {
  std::erase_if(marks, [](const Mark& one) { return one.span.line == 0; });
  std::ranges::stable_sort(marks, {}, [](const Mark& one) { return one.span.line; });
  std::string lines;
  for (const Mark& mark : marks) {
    const Span& span = mark.span;
    lines +=
        fmt::format("<span class=number>{:>4}</span> {}<mark>{}</mark>{}{}\n", span.line,
                    html(span.before), html(span.marked), html(span.after),
                    mark.text.empty() ? "" : fmt::format("  <em>&larr; {}</em>", prose(mark.text)));
  }
  return lines.empty() ? "" : fmt::format("<pre>{}</pre>", lines);
}

std::string remark_html(std::string_view label, std::string_view text) {
  return text.empty() ? "" : fmt::format("<p><b>{}</b> {}</p>", label, prose(text));
}

std::string code_html(const std::vector<std::string>& lines, bool is_diff) {
  std::string text;
  for (std::string line : lines) {
    std::erase(line, '\r');
    const std::string_view tag = !is_diff                ? "span"
                                 : line.starts_with('+') ? "ins"
                                 : line.starts_with('-') ? "del"
                                                         : "span";
    text += fmt::format("<{0}>{1}</{0}>\n", tag, html(line));
  }
  return text.empty() ? "" : fmt::format("<pre>{}</pre>", text);
}

std::string fix_html(const Finding& finding) {
  const Fix& fix = finding.fix.value();
  const bool is_of_rendered = finding.rendering.from_file && fix.file.empty();
  return fmt::format("<p><b>Fix</b> {}{}</p>{}{}", prose(describe_fix(fix)),
                     fix.use == Fix::Use::Unsafe ? ' ' + badge_html("warning", "unsafe") : "",
                     is_of_rendered ? "<p class=place>In the rendered text:</p>" : "",
                     code_html(fix.diff, true));
}

std::string assumptions_html(const std::vector<Assumption>& assumptions) {
  std::string text;
  for (const Assumption assumption : assumptions) {
    const AssumptionInfo& row = info(assumption);
    text +=
        remark_html(row.id, fmt::format("{} If that is wrong, set `{}`.", row.text, row.setting));
  }
  return text.empty()
             ? ""
             : fmt::format(
                   "<details class=assumptions><summary>The proof makes {}</summary>{}</details>",
                   count_of(assumptions.size(), "assumption"), text);
}

std::string evidence_html(const Finding& finding, const WorkloadAnchors& workloads) {
  const std::string workload = anchor_of(finding.object, finding.target);
  std::string body = fmt::format(
      "<p class=place>{} &middot; {} &middot; <a href=\"#{}\">Link</a>{}</p>",
      html(place_of(finding)), html(finding.rule), anchor_of(finding),
      workloads.contains(workload) ? fmt::format(" &middot; <a href=#{}>Its nodes</a>", workload)
                                   : "");
  if (finding.origin)
    body += excerpt_html({{.text = finding.origin->is_confirmed ? "written here" : "defined here",
                           .span = finding.origin->span}});
  if (finding.origin || finding.rendering.from_file)
    body += remark_html("As rendered", finding.file);
  body += excerpt_html(finding.marks);
  if (const FieldPath& field = finding.marks.front().field; !field.empty())
    body += remark_html("Field", fmt::format("`{}`", field.str()));
  body += remark_html(
      "From",
      either(finding.release, finding.rendering.from_file ? "" : finding.rendering.template_name));
  for (const std::string& note : finding.notes) body += remark_html("Note", note);
  body += remark_html("Help", finding.help);
  return body + (finding.fix ? fix_html(finding) : code_html(finding.snippet, false)) +
         assumptions_html(finding.assumes());
}

/// The first finding is open. The others are a line each, until they are opened.
std::string cause_html(const Cause& cause, const WorkloadAnchors& workloads) {
  const std::string_view level = name_of(cause.severity());
  std::string text = fmt::format("<article class=\"list {}\">", level);
  for (const Finding* finding : cause.findings) {
    const bool is_first = finding == &cause.first();
    const std::string message = prose(finding->message() + in_target(finding->target));
    text += fmt::format(
        "<details class=\"item finding\" id=\"{}\" data-level={} "
        "data-name=\"{}\"{}><summary>{}</summary>{}"
        "</details>\n",
        anchor_of(*finding), level, html(finding->object.str()),
        is_first && cause.severity() != Severity::Note ? " open" : "",
        is_first ? fmt::format("<h3>{} {}</h3>", badge_html(level, level), message) : message,
        evidence_html(*finding, workloads));
    if (is_first && cause.findings.size() > 1)
      text += fmt::format("<p class=others>{} with this {}:</p>",
                          count_of(cause.findings.size() - 1, "more finding"),
                          cause.severity() == Severity::Note ? "rule" : "cause");
  }
  return text + "</article>\n";
}

}  // namespace

std::string findings_html(const Results& results, const std::vector<Cause>& causes) {
  std::string text;
  for (const InputError& error : results.errors) {
    text += fmt::format(
        "<article class=\"list error\"><div class=item data-level=error><h3>{} {}</h3>"
        "<p class=place>{}{}</p>{}{}</div></article>\n",
        badge_html("error", "unreadable"), prose(headline_of(error)), html(error.file),
        error.span.line > 0 ? fmt::format(":{}", error.span.line) : "",
        excerpt_html({{.span = error.span}}), remark_html("Help", error.help));
  }
  WorkloadAnchors workloads;
  for (const WorkloadAssessment& one : results.assessment.workloads)
    workloads.insert(anchor_of(one.meta.id(), one.target));
  for (const Cause& cause : causes) text += cause_html(cause, workloads);
  return text;
}

}  // namespace schedlint::report
