#include "read/syntax/documents.h"

#include <optional>
#include <vector>

#include "read/syntax/parsers.h"

namespace schedlint::read {
namespace {

constexpr size_t kNone = std::string_view::npos;

size_t end_of_line(std::string_view text, size_t at) {
  const size_t end = text.find('\n', at);
  return end == kNone ? text.size() : end + 1;
}

/// The first `{{` that opens a line or a value, up to the line where parsing failed.
std::optional<size_t> template_before(std::string_view text, size_t begin, size_t failure) {
  const std::string_view parsed = text.substr(0, end_of_line(text, failure));
  for (size_t at = parsed.find("{{", begin); at != kNone; at = parsed.find("{{", at + 2)) {
    const size_t previous = at == 0 ? kNone : parsed.find_last_not_of(' ', at - 1);
    if (previous == kNone || std::string_view("\n:-").find(parsed[previous]) != kNone ||
        end_of_line(text, at) == parsed.size()) {
      return at;
    }
  }
  return std::nullopt;
}

size_t start_of_line(std::string_view text, size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

/// What is plainly wrong with a line, given without its leading spaces; empty if nothing is.
std::string slip_in(std::string_view line) {
  if (line.starts_with('\t')) return "YAML is indented with spaces, and this line has a tab";
  if (line.starts_with("\xC2\xA0")) return "this line is indented with no-break spaces";
  if (line.starts_with("<<<<<<<") || line.starts_with("=======") || line.starts_with(">>>>>>>"))
    return "resolve the merge conflict";
  const size_t word =
      line.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
  const bool is_entry = line.find(": ") != kNone || line.find(":\n") != kNone ||
                        line.find(":\r") != kNone || line.ends_with(':');
  if (word == 0 || word == kNone || is_entry) return {};
  if (line[word] == ':') return "put a space after the colon";
  return line[word] == ' ' ? "put a colon after the key" : "";
}

/// The last value before `failure` whose quote does not close on its own line.
size_t open_quote(std::string_view text, size_t begin, size_t failure) {
  for (size_t at = failure; at > begin + 1; --at) {
    const bool opens = (text[at] == '"' || text[at] == '\'') && text[at - 1] == ' ' &&
                       (text[at - 2] == ':' || text[at - 2] == '-');
    if (opens && text.find(text[at], at + 1) >= end_of_line(text, at)) return at;
  }
  return failure;
}

SyntaxError with_likely_cause(std::string_view text, size_t begin, SyntaxError error) {
  if (const auto at = template_before(text, begin, error.offset)) return unrendered_template(*at);
  // The parser often fails one line after the typo.
  const size_t line = start_of_line(text, error.offset);
  for (const size_t start : {line, line > begin ? start_of_line(text, line - 1) : line}) {
    const size_t first = std::min(text.find_first_not_of(' ', start), text.size());
    if (std::string help = slip_in(text.substr(first, end_of_line(text, first) - first));
        !help.empty()) {
      return {start == line ? error.offset : first, error.what(), std::move(help)};
    }
  }
  if (std::string_view(error.what()).ends_with("never closed"))
    error.offset = open_quote(text, begin, error.offset);
  if (error.help.empty() && line > begin && std::string_view(error.what()).starts_with("broken"))
    error.help = "the typo may be on the line before";
  return error;
}

void read_yaml_document(std::string_view text, size_t begin, size_t end,
                        const DocumentHandler& handler) {
  if (text.substr(begin).starts_with("\xEF\xBB\xBF")) begin += 3;  // Files joined by `cat`.
  if (begin >= end || (handler.skips && handler.skips(text.substr(begin, end - begin)))) return;
  try {
    if (text[begin] == '%') throw SyntaxError(begin, "kubectl does not accept YAML directives");
    std::unique_ptr<Tree> tree = parse_yaml(text, begin, end, handler.item);
    if (tree->root.type != Value::Type::Null) handler.document(std::move(tree));
  } catch (const SyntaxError& error) {
    handler.error(with_likely_cause(text, begin, error));
  }
}

/// The line break before the next `---` at the start of a line. Dashes are rarer than line breaks.
size_t find_separator(std::string_view text, size_t from) {
  size_t at = from;
  while ((at = text.find("---", at + 1)) != kNone && text[at - 1] != '\n') {
  }
  return at == kNone ? kNone : at - 1;
}

std::optional<SyntaxError> try_json(std::string_view text, const DocumentHandler& handler) {
  std::vector<std::unique_ptr<Tree>> trees;
  try {
    for (size_t offset = 0; offset < text.size(); offset = trees.back()->end)
      trees.push_back(parse_json(text, handler.item, offset));
  } catch (const SyntaxError& error) {
    return error;
  }
  for (std::unique_ptr<Tree>& tree : trees) handler.document(std::move(tree));
  return std::nullopt;
}

}  // namespace

void read_yaml(std::string_view text, size_t begin, size_t end, const DocumentHandler& handler) {
  while (begin < end) {
    size_t separator = begin;
    if (!text.substr(begin).starts_with("---")) {
      separator = std::min(find_separator(text, begin), text.size() - 1) + 1;
    }
    read_yaml_document(text, begin, separator, handler);
    if (separator == end) return;
    begin = end_of_line(text, separator);
    const size_t after = text.find_first_not_of(" \t\r", separator + 3);
    if (after < begin && text[after] != '\n' && text[after] != '#') {
      handler.error({after, "only a comment may follow the document separator `---`"});
    }
  }
}

std::vector<size_t> cut_between_documents(std::string_view text, size_t bytes) {
  std::vector<size_t> cuts{0};
  const size_t first = text.find_first_not_of(" \t\r\n");
  for (size_t at = first == kNone || text[first] == '{' ? kNone : 0; at != kNone;) {
    at = find_separator(text, at + bytes);
    if (at != kNone) cuts.push_back(at + 1);
  }
  cuts.push_back(text.size());
  return cuts;
}

void read_documents(std::string_view text, const DocumentHandler& handler) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first == kNone || text[first] != '{') {
    read_yaml(text, 0, text.size(), handler);
    return;
  }
  const std::optional<SyntaxError> json_error = try_json(text, handler);
  if (!json_error) return;
  if (json_error->offset == text.size()) {  // Cut short, so it is not YAML either.
    handler.error(*json_error);
    return;
  }
  // kubectl now tries YAML. If that fails too, a file with quoted keys was meant as JSON.
  const size_t second = text.find_first_not_of(" \t\r\n", first + 1);
  DocumentHandler as_yaml = handler;
  if (second != kNone && text[second] == '"' && text.find("\n---") == kNone) {
    as_yaml.error = [&](const SyntaxError& error) {
      handler.error(error.is_template ? error : *json_error);
    };
  }
  read_yaml(text, 0, text.size(), as_yaml);
}

SyntaxError unrendered_template(size_t offset) {
  SyntaxError error(offset, "this is an unrendered template, not a manifest",
                    "render it first: `helm template CHART | schedlint lint -`");
  error.is_template = true;
  return error;
}

}  // namespace schedlint::read
