#include "model/text.h"
#include "report/html/markup.h"
#include "report/report.h"

namespace schedlint::report {
namespace {

std::string excerpt_html(std::vector<Mark> marks) {
  std::erase_if(marks, [](const Mark& one) { return one.span.line == 0; });
  std::ranges::stable_sort(marks, {}, [](const Mark& one) { return one.span.line; });
  std::string lines;
  for (const Mark& mark : marks) {
    const Span& span = mark.span;
    lines +=
        fmt::format("<span class=number>{:>4}</span> {}<mark>{}</mark>{}{}\n", span.line,
                    html(span.before), html(span.marked), html(span.after),
                    mark.text.empty() ? "" : fmt::format("  <em>&larr; {}</em>", html(mark.text)));
  }
  return lines.empty() ? "" : fmt::format("<pre tabindex=0>{}</pre>", lines);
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
  return text.empty() ? "" : fmt::format("<pre tabindex=0>{}</pre>", text);
}

std::string article(Severity severity, std::string_view rule, std::string_view message,
                    const std::string& file, size_t line, std::string_view body) {
  return fmt::format(
      "<article class=item data-level={0}><h3><span class=\"badge {0}\">{0}</span> {1}</h3>"
      "<p class=place>{2}{3} &middot; {4}</p>{5}</article>\n",
      name_of(severity), prose(message), html(file), line > 0 ? fmt::format(":{}", line) : "",
      html(rule), body);
}

}  // namespace

std::string finding_html(const Finding& finding) {
  std::string body;
  if (finding.origin)
    body += excerpt_html({{.text = finding.origin->is_confirmed ? "written here" : "defined here",
                           .span = finding.origin->span}}) +
            remark_html("As rendered", finding.file);
  body += excerpt_html(finding.marks);
  if (finding.marks.front().span.line == 0)
    body += remark_html("Field", fmt::format("`{}`", finding.marks.front().field.str()));
  body += remark_html("From", finding.release);
  for (const std::string& note : finding.notes) body += remark_html("Note", note);
  body += remark_html("Assumes", describe_assumptions(finding.assumes()));
  if (!finding.fix || finding.snippet.empty())
    body += remark_html("Help", finding.help) + code_html(finding.snippet, false);
  if (finding.fix)
    body += remark_html("Checked fix",
                        fmt::format("{}, in {}", finding.fix->title, finding.fix_file())) +
            code_html(finding.fix->diff, true);
  return article(finding.severity(), finding.rule, finding.message() + in_target(finding.target),
                 finding.shown_file(), finding.shown_span().line, body);
}

std::string input_error_html(const InputError& error) {
  return article(Severity::Error, "unreadable-input", headline_of(error), error.file,
                 error.span.line,
                 excerpt_html({{.span = error.span}}) + remark_html("Help", error.help));
}

}  // namespace schedlint::report
