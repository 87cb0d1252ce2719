#include "report/terminal.h"

#include <array>

namespace schedlint::report {

Ink ink_of(Severity severity) {
  return std::array{Ink::Note, Ink::Warning, Ink::Error}.at(static_cast<size_t>(severity));
}

std::string paint(std::string_view text, Ink ink, const Style& style) {
  static constexpr std::array kCodes{"1", "1;31", "1;33", "1;36", "1;34", "1;32"};
  if (!style.colour || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<size_t>(ink)), text);
}

std::string escape_each(std::string_view text, std::string_view reserved,
                        fmt::format_string<int> spelling) {
  std::string escaped;
  for (const char c : text) {
    if (reserved.find(c) == std::string_view::npos) {
      escaped += c;
    } else {
      escaped += fmt::format(spelling, static_cast<int>(c));
    }
  }
  return escaped;
}

// fmt pads by display width, so the padding that it leaves off tells that width.
size_t display_width(std::string_view text) {
  const size_t field = 2 * text.size() + 1;
  return field - (fmt::formatted_size("{:<{}}", text, field) - text.size());
}

std::vector<std::string> wrap(std::string_view text, size_t width) {
  std::vector<std::string> lines(1);
  for (const std::string_view word : split(text, " ")) {
    if (!lines.back().empty() && lines.back().size() + 1 + word.size() > width)
      lines.emplace_back();
    if (!lines.back().empty()) lines.back() += ' ';
    lines.back() += word;
  }
  return lines;
}

std::string table(const std::vector<std::vector<std::string>>& rows, std::string_view indent) {
  std::vector<size_t> widths;
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    // A row's last cell may run on.
    for (size_t at = 0; at + 1 < row.size(); ++at)
      widths[at] = std::max(widths[at], display_width(row[at]));
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    text += indent;
    for (size_t at = 0; at + 1 < row.size(); ++at)
      text += fmt::format("{:<{}}", row[at], widths[at] + 2);
    text += row.back() + '\n';
  }
  return text;
}

}  // namespace schedlint::report
