#include "report/html/markup.h"

#include "model/field_digests.h"
#include "model/text.h"
#include "report/terminal.h"
#include "report/wording.h"

namespace schedlint::report {

std::string html(std::string_view text) { return escape_each(printable(text), "&<>\"'", "&#{};"); }

std::string prose(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, "`");
  if (parts.size() % 2 == 0) return html(text);
  std::string marked;
  for (size_t at = 0; at < parts.size(); ++at)
    marked += at % 2 == 0 ? html(parts[at]) : fmt::format("<code>{}</code>", html(parts[at]));
  return marked;
}

std::string paragraph_html(std::string_view text) {
  return text.empty() ? "" : fmt::format("<p>{}</p>", prose(text));
}

std::string badge_html(std::string_view level, std::string_view text) {
  return fmt::format("<span class=\"badge {}\">{}</span>", level, html(text));
}

std::string data_html(std::string_view id, const std::string& json) {
  return fmt::format("<script id={} type=\"application/json\">{}</script>\n", id,
                     replace_all(json, "<", "\\u003c"));
}

std::string anchor_of(const Finding& finding) {
  return fmt::format("{}-{:08x}", html(finding.rule),
                     (Digest() / finding.target / finding.object.str() / finding.file /
                      finding.marks.front().field.str() / finding.message())
                         .value());
}

std::string anchor_of(const ObjectId& workload, const std::string& target) {
  return fmt::format("workload-{:08x}", (Digest() / target / workload.str()).value());
}

std::string table_html(const Table& shown, const std::vector<RowMark>& marks) {
  constexpr size_t kColumnsOnAPhone = 4;
  std::string text = fmt::format("<div class=list><h3>{}</h3>", prose(sentence_case(shown.title)));
  for (const std::string& note : shown.notes)
    text += fmt::format("<p class=item>{}</p>\n", prose(sentence_case(note)));
  if (shown.rows.empty()) return text + "</div>";
  text += shown.rows.front().size() > kColumnsOnAPhone
              ? fmt::format("<div class=wide tabindex=0 role=group aria-label=\"{}\">",
                            html(shown.title))
              : "<div>";
  text += "<table><tr>";
  for (const std::string& cell : shown.rows.front())
    text += fmt::format("<th>{}</th>", html(heading_case(cell)));
  for (size_t at = 1; at < shown.rows.size(); ++at) {
    const RowMark mark = at <= marks.size() ? marks[at - 1] : RowMark();
    text += mark.level.empty() ? "\n<tr class=item>"
                               : fmt::format("\n<tr class=item data-level={}>", mark.level);
    for (const std::string& cell : shown.rows[at]) {
      const bool is_marked = !mark.level.empty() && &cell == shown.rows[at].data();
      text += fmt::format("<td>{}{}</td>", prose(cell),
                          is_marked ? ' ' + badge_html(mark.level, mark.label) : "");
    }
  }
  return text + "</table></div></div>\n";
}

}  // namespace schedlint::report
