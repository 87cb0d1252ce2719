#include "report/diagnostics.h"

#include <algorithm>
#include <array>

#include <utility>
#include "model/text.h"
#include "report/terminal.h"
#include "report/wording.h"

namespace schedlint::report {
namespace {

constexpr size_t kNoteWidth = 88;

std::string source_text(std::string text) {
  std::ranges::replace(text, '\t', ' ');
  return printable(text);
}

/// Lays out one diagnostic: headline, excerpt and notes around a gutter.
class Layout {
 public:
  Layout(const Style& style, Ink ink, size_t last_line)
      : style_(style),
        ink_(ink),
        gutter_(std::max<size_t>(std::to_string(last_line).size(), 2), ' ') {}

  void headline(std::string_view tag, std::string_view message, std::string_view file,
                const Span& place, const Rendering& rendering = {}) {
    text_ += paint(tag, ink_, style_) + paint(": " + printable(message), Ink::Bold, style_) + '\n';
    text_ += fmt::format("{}{} {}", gutter_, frame("-->"), printable(file));
    if (rendering.from_file) {
      text_ += (place.line == 0 ? "" : fmt::format(":{}", place.line)) + ", as rendered";
    } else if (place.line != 0) {
      text_ += fmt::format(":{}:{}", place.line, place.column);
      if (rendering) text_ += ", rendered from " + printable(rendering.template_name);
    }
    text_ += '\n';
  }

  void excerpt(const std::vector<Mark>& marks) {
    std::vector<const Mark*> in_order;
    for (const Mark& mark : marks) {
      const auto same_place = [&](const Mark* other) {
        return other->span.line == mark.span.line && other->span.column == mark.span.column;
      };
      if (mark.span.line != 0 && std::ranges::none_of(in_order, same_place))
        in_order.push_back(&mark);
    }
    if (in_order.empty()) return;
    std::ranges::stable_sort(in_order, {}, [](const Mark* mark) { return mark->span.line; });
    rule();
    const Span* previous = nullptr;
    for (const Mark* mark : in_order) {
      underline(*mark, previous, mark == marks.data());
      previous = &mark->span;
    }
  }

  void second_place(std::string_view place) {
    text_ += fmt::format("{}{} {}\n", gutter_, frame(":::"), printable(place));
  }

  void rule() { text_ += fmt::format("{} {}\n", gutter_, frame("|")); }

  void remark(std::string_view tag, std::string_view message,
              const std::vector<std::string>& snippet = {}, size_t width = kNoteWidth) {
    if (message.empty()) return;
    const std::string indent(gutter_.size() + tag.size() + 5, ' ');
    text_ += fmt::format("{} {} {}: {}\n", gutter_, frame("="), paint(tag, Ink::Bold, style_),
                         join(wrap(printable(message), width), '\n' + indent));
    for (const std::string& line : snippet)
      text_ += fmt::format("{}  {}\n", indent, printable(line));
  }

  void fix(const Fix& fix, bool with_diff) {
    remark("fix", with_diff ? describe_fix(fix) : "the one above");
    constexpr size_t kLongestLine = 240;
    for (std::string line : with_diff ? fix.diff : std::vector<std::string>()) {
      std::erase(line, '\r');
      if (line.size() > kLongestLine) line = line.substr(0, kLongestLine) + "...";
      const std::string shown = source_text(line);
      if (line[0] == '\\') continue;
      text_ += fmt::format("{}        {}\n", gutter_,
                           line[0] == ' ' ? shown
                                          : paint(shown,
                                                  line[0] == '+'   ? Ink::Good
                                                  : line[0] == '-' ? Ink::Error
                                                                   : Ink::Frame,
                                                  style_));
    }
  }

  std::string finish() && { return std::move(text_) + '\n'; }

 private:
  std::string frame(std::string_view text) const { return paint(text, Ink::Frame, style_); }

  void underline(const Mark& mark, const Span* previous, bool primary) {
    const Span& span = mark.span;
    const std::string line = span.before + span.marked + span.after;
    if (previous != nullptr && span.line > previous->line + 1) text_ += frame("...") + '\n';
    if (previous == nullptr || span.line != previous->line ||
        line != previous->before + previous->marked + previous->after) {
      text_ += fmt::format("{} {}\n", frame(fmt::format("{:>{}} |", span.line, gutter_.size())),
                           source_text(line));
    }
    std::string pointer(std::max<size_t>(display_width(source_text(span.marked)), 1),
                        primary ? '^' : '-');
    if (!mark.text.empty()) pointer += ' ' + printable(mark.text);
    text_ += fmt::format("{} {} {}{}\n", gutter_, frame("|"),
                         std::string(display_width(source_text(span.before)), ' '),
                         paint(pointer, primary ? ink_ : Ink::Frame, style_));
  }

  const Style& style_;
  Ink ink_;
  std::string gutter_;
  std::string text_;
};

void add_others(const Cause& cause, Layout& layout) {
  constexpr size_t kMostLines = 6;
  constexpr size_t kMostNames = 16;
  if (cause.findings.size() == 1) return;
  const std::vector<std::string> others = cause.other_objects();
  const std::string count = count_of(cause.findings.size() - 1, "more finding");
  if (others.empty()) {
    layout.remark("also", count + " of this kind in this place");
  } else if (std::ranges::none_of(cause.findings,
                                  [&](auto* one) { return cause.is_elsewhere(*one); })) {
    layout.remark("also", fmt::format("{} with this cause: {}", count, sample(others, kMostNames)));
  } else {
    std::vector<std::string> lines = others;
    if (lines.size() > kMostLines) {
      lines.resize(kMostLines);
      lines.back() = fmt::format("and {} more", others.size() - kMostLines + 1);
    }
    layout.remark("also", count + " with this cause:", lines);
  }
}

/// A fix that `previous` has shown is not shown again.
std::string diagnostic_of(const Cause& cause, const Style& style, const Finding* previous) {
  const Finding& finding = cause.first();
  size_t last_line = finding.origin ? finding.origin->span.line : 0;
  for (const Mark& mark : finding.marks) last_line = std::max(last_line, mark.span.line);
  Layout layout(style, ink_of(finding.severity()), last_line);
  layout.headline(fmt::format("{}[{}]", name_of(finding.severity()), finding.rule),
                  finding.message() + in_target(finding.target), finding.shown_file(),
                  finding.shown_span(), finding.origin ? Rendering() : finding.rendering);
  if (finding.origin) {
    layout.excerpt({{.text = finding.origin->is_confirmed ? "written here" : "defined here",
                     .span = finding.origin->span}});
    layout.rule();
    layout.second_place(finding.file + ", as rendered");
  }
  layout.excerpt(finding.marks);
  layout.rule();
  layout.remark("from", finding.release);
  for (const std::string& note : finding.notes) layout.remark("note", note);
  layout.remark("assumes", describe_assumptions(finding.assumes()), {}, std::string::npos);
  if (finding.marks.front().span.line == 0 || finding.origin)
    layout.remark("field", finding.marks.front().field.str(), {}, std::string::npos);
  // A snippet is the same advice as the fix, unchecked.
  if (!finding.fix || finding.snippet.empty()) layout.remark("help", finding.help, finding.snippet);
  if (finding.fix)
    layout.fix(*finding.fix, previous == nullptr || !previous->fix ||
                                 previous->file != finding.file ||
                                 previous->fix->diff != finding.fix->diff);
  add_others(cause, layout);
  if (!finding.traits.is_requirement) layout.remark("docs", "schedlint rules " + finding.rule);
  return std::move(layout).finish();
}

std::string line_for(const Cause& cause, const Style& style) {
  const Finding& first = cause.first();
  return fmt::format("{}: {}{}\n",
                     paint(fmt::format("{}[{}]", name_of(cause.severity()), first.rule),
                           ink_of(cause.severity()), style),
                     first.shown_span().line > 0 ? place_of(first) + ": " : "", cause.summary());
}

}  // namespace

std::string render_cause(const Cause& cause, const Style& style) {
  return diagnostic_of(cause, style, nullptr);
}

std::string render_findings(const std::vector<Finding>& findings, const Style& style) {
  // Once the evidence has filled this many lines, each further cause gets one.
  constexpr ptrdiff_t kLinesOfErrors = 160;
  constexpr ptrdiff_t kLinesOfWarnings = 64;
  std::string text;
  const Finding* previous = nullptr;
  if (style.shows_all) {
    for (const Finding& finding : findings)
      text += diagnostic_of({{&finding}}, style, std::exchange(previous, &finding));
    return text;
  }
  std::string brief;
  for (const Cause& cause : group_by_cause(findings)) {
    if (cause.severity() == Severity::Note) break;
    if (brief.empty() &&
        std::ranges::count(text, '\n') <
            (cause.severity() == Severity::Error ? kLinesOfErrors : kLinesOfWarnings)) {
      text += diagnostic_of(cause, style, std::exchange(previous, &cause.first()));
    } else {
      brief += line_for(cause, style);
    }
  }
  return brief.empty() ? text
                       : fmt::format("{}{}`--all` shows each of these in full\n\n", text, brief);
}

std::string render_notes(const std::vector<Finding>& findings, const Style& style) {
  std::string text;
  for (const Cause& cause : style.shows_all ? std::vector<Cause>() : group_by_cause(findings))
    text += cause.severity() == Severity::Note ? line_for(cause, style) : "";
  return text;
}

std::string headline_of(const InputError& error) {
  return error.span.line == 0 ? fmt::format("{} {}", quote(error.file), error.message)
                              : error.message;
}

std::string render_input_error(const InputError& error, const Style& style) {
  Layout layout(style, Ink::Error, error.span.line);
  layout.headline("error", headline_of(error), error.file, error.span);
  layout.excerpt({{.span = error.span}});
  layout.remark("help", error.help);
  return std::move(layout).finish();
}

}  // namespace schedlint::report
