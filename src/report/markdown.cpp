#include "model/collections.h"
#include "model/text.h"
#include "report/diagnostics.h"
#include "report/summary.h"
#include "report/tables.h"
#include "report/terminal.h"
#include "report/wording.h"

namespace schedlint::report {
namespace {

/// GitHub refuses a comment of more than 65,536 characters.
constexpr size_t kMostBytes = 64'000;
constexpr Limits kTableLimits{.rows = 40, .columns = 8};

/// What is in backticks stays code. Nothing else can be markup, a link or a mention.
std::string inline_text(std::string_view text) {
  const std::string line = printable(text);
  const std::vector<std::string_view> parts = split(line, "`");
  std::string marked;
  for (size_t at = 0; at < parts.size(); ++at) {
    if (at % 2 == 1 && parts.size() % 2 == 1 && !parts[at].empty()) {
      marked += fmt::format("{}`{}`", marked.ends_with('`') ? " " : "", parts[at]);
      continue;
    }
    std::string plain = escape_each(parts[at], "\\*_[]<>&|~$!", "&#{};");
    for (const std::string_view sign : {"@", "://", "www."})
      plain = replace_all(plain, sign, fmt::format("{}&#8203;{}", sign[0], sign.substr(1)));
    marked += (at > 0 && parts.size() % 2 == 0 ? "&#96;" : "") + plain;
  }
  return marked;
}

std::string code_block(const std::string& text) {
  std::string fence = "```";
  while (has_text(text, fence)) fence += fence;
  return fmt::format("{0}text\n{1}\n{0}\n", fence, text.substr(0, text.find_last_not_of('\n') + 1));
}

/// A comment that takes parts while there is room, and counts the rest.
class Comment {
 public:
  /// A part that does not fit within `share` of the whole is left out.
  bool add(const std::string& part, double share = 1) {
    const bool fits =
        static_cast<double>(text_.size() + part.size()) <= share * static_cast<double>(kMostBytes);
    if (fits) text_ += part;
    return fits;
  }
  void add_or_count(const std::string& part, double share = 1) {
    left_out_ += add(part, share) ? 0U : 1U;
  }

  void add_table(const Table& shown, double share) {
    add(fmt::format("\n### {}\n\n", inline_text(sentence_case(shown.title))));
    for (const std::vector<std::string>& row : shown.rows) {
      const bool is_head = &row == shown.rows.data();
      const auto cells = transformed(row, [&](const std::string& cell) {
        return replace_all(inline_text(is_head ? heading_case(cell) : cell), "|", "\\|");
      });
      add_or_count(fmt::format("| {} |\n", join(cells, " | ")), is_head ? 1 : share);
      if (is_head)
        add(fmt::format("|{}|\n", join(std::vector<std::string>(row.size(), "---"), "|")));
    }
    for (const std::string& note : shown.notes)
      add_or_count(fmt::format("\n{}.\n", inline_text(sentence_case(note))), share + 0.02);
  }

  std::string finish() && {
    return left_out_ == 0 ? std::move(text_)
                          : fmt::format(
                                "{}\n**{} did not fit in this comment.** "
                                "`--output html` has everything.\n",
                                text_, count_of(left_out_, "more line"));
  }

 private:
  std::string text_;
  size_t left_out_ = 0;
};

std::string_view sign_of(std::string_view level) {
  return level == "error" ? "❌" : level == "warning" ? "⚠️" : level == "note" ? "ℹ️" : "✅";
}

std::string headline_for(const Cause& cause) {
  const Finding& first = cause.first();
  return fmt::format(
      "\n{} **{}** {}: {}{}\n", sign_of(name_of(cause.severity())), name_of(cause.severity()),
      inline_text(quote(first.rule)), inline_text(cause.summary()),
      first.shown_span().line > 0 ? ", at " + inline_text('`' + place_of(first) + '`') : "");
}

/// Every cause gets its line before any gets its evidence.
void add_findings(const Results& results, Comment& comment) {
  constexpr size_t kBytesOfEvidence = kMostBytes / 2;
  constexpr size_t kMostOpen = 3;
  const std::vector<Cause> causes = group_by_cause(results.assessment.findings);
  if (!causes.empty() || !results.errors.empty()) comment.add("\n### Findings\n");
  for (const InputError& error : results.errors)
    comment.add_or_count('\n' + code_block(render_input_error(error, {})), 0.5);
  const std::vector<std::string> headlines = transformed(causes, headline_for);
  size_t used = join(headlines, "").size();
  for (size_t at = 0; at < causes.size(); ++at) {
    const Severity severity = causes[at].severity();
    comment.add_or_count(headlines[at], 0.8);
    if (severity == Severity::Note || used > kBytesOfEvidence) continue;
    const std::string evidence =
        fmt::format("\n<details{}><summary>Evidence and fix</summary>\n\n{}\n</details>\n",
                    severity == Severity::Error && at < kMostOpen ? " open" : "",
                    code_block(render_cause(causes[at], {})));
    used += comment.add(evidence, 0.8) ? evidence.size() : 0;
  }
}

void add_not_checked(const Results& results, Comment& comment) {
  constexpr size_t kMostSubjects = 10;
  std::vector<NotChecked> lines = results.assessment.not_checked;
  std::ranges::stable_partition(lines, &NotChecked::is_new_gap);
  if (!lines.empty()) comment.add("\n### Not checked\n\n");
  for (const NotChecked& line : lines) {
    comment.add_or_count(fmt::format("- {}{}\n",
                                     line.is_known ? "As before: "
                                     : line.is_gap ? "**No verdict:** "
                                                   : "Unknown: ",
                                     inline_text(line.text(kMostSubjects))));
  }
  if (const std::string hint = snapshot_hint(results); !hint.empty())
    comment.add(fmt::format("\n{}.\n", inline_text(sentence_case(hint))));
}

}  // namespace

std::string render_markdown(const Results& results) {
  const Headline headline = headline_of(results);
  Comment comment;
  comment.add(
      fmt::format("## {} schedlint: {}\n\n", sign_of(headline.level), inline_text(headline.text)));
  for (const std::string& line : total_lines(results, {}))
    comment.add_or_count(fmt::format("- {}\n", inline_text(sentence_case(line))), 0.05);
  if (results.changes) {
    const std::vector<std::string> surges = describe_surges(*results.changes);
    if (!surges.empty()) comment.add("\n> [!CAUTION]\n");
    for (const std::string& surge : surges)
      comment.add_or_count(fmt::format("> **{}.**\n>\n", inline_text(surge)), 0.1);
    comment.add_table(change_table(*results.changes, kTableLimits), 0.3);
  }
  add_findings(results, comment);
  for (const Survival& survival : results.assessment.survivals)
    comment.add_table(survival_table(survival, kTableLimits), 0.9);
  for (const Plan& plan : results.assessment.plans) {
    comment.add_table(plan_table(plan, kTableLimits), 0.9);
    comment.add_table(room_table("room afterwards", plan.room, plan.pool_growth), 0.9);
  }
  add_not_checked(results, comment);
  return std::move(comment).finish();
}

}  // namespace schedlint::report
