#include "report/html/markup.h"

#include "model/text.h"
#include "report/terminal.h"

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

}  // namespace schedlint::report
