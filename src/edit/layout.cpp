#include "edit/layout.h"

#include "model/collections.h"
#include "model/text.h"
#include "read/syntax/documents.h"
#include "read/syntax/scalar.h"

namespace schedlint::edit {
namespace {

constexpr size_t kNone = std::string_view::npos;

bool needs_quotes(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./%";
  return text.empty() || text.find_first_not_of(kPlain) != kNone || text[0] == '-' ||
         text[0] == '%' || text == "null" || text == "Null" || text == "NULL" ||
         read::resolve_plain(text);
}

}  // namespace

Layout::Layout(std::string_view text) : text_(text) {
  read::read_documents(
      text, {.document = [&](std::shared_ptr<const read::Tree> tree) { tree_ = std::move(tree); },
             .error = [](const read::SyntaxError&) { throw NotEditable(); }});
  if (!tree_) throw NotEditable();
  learn_indents(root());
}

void Layout::learn_indents(const Value& value) {
  for (const Value& child : value.children()) {
    if (child.count == 0 || child.shared || is_flow(child)) continue;
    std::optional<size_t>& known = child.type == Value::Type::Map ? map_indent_ : list_indent_;
    if (!known && value.type == Value::Type::Map && starts_line(child.offset))
      known = column(child.offset) - column(child.key_offset);
    learn_indents(child);
  }
}

bool Layout::is_flow(const Value& container) const {
  return text_[container.offset] == '{' || text_[container.offset] == '[';
}

size_t Layout::line_start(size_t offset) const {
  return offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1;
}

bool Layout::starts_line(size_t offset) const {
  return text_.find_first_not_of(" \t", line_start(offset)) == offset;
}

std::string_view Layout::line_end() const { return text_.find("\r\n") != kNone ? "\r\n" : "\n"; }

size_t Layout::end_of_token(size_t offset, size_t plain_width) const {
  const char first = text_[offset];
  if (first != '"' && first != '\'') {
    if (std::string_view("|>!&*?").find(first) != kNone ||
        text_.substr(offset, plain_width).find('\n') != kNone)
      throw NotEditable();
    return offset + plain_width;
  }
  for (size_t at = offset + 1; at < text_.size(); ++at) {
    if (text_.substr(at).starts_with(first == '"' ? "\\" : "''")) {
      ++at;
    } else if (text_[at] == first) {
      return at + 1;
    }
  }
  throw NotEditable();
}

size_t Layout::end_of(const Value& value) const {
  // An empty value has no place of its own.
  if (value.shared ||
      (value.type == Value::Type::Null && !text_.substr(value.offset).starts_with("null")))
    throw NotEditable();
  if (value.is_scalar())
    return end_of_token(value.offset, value.type == Value::Type::Null ? 4 : value.width);
  size_t at = value.count == 0 ? value.offset + 1 : end_of(value.children().back());
  while ((at = text_.find_first_of("]}#", at)) != kNone && text_[at] == '#')
    at = text_.find('\n', at);
  if (at == kNone) throw NotEditable();
  return at + 1;
}

size_t Layout::start_of_entry(const Value& parent, const Value& child) const {
  // Under a key of its own an alias lies in place; in a list or by a merge it lies at its anchor.
  const bool in_map = parent.type == Value::Type::Map;
  const size_t start = in_map ? child.key_offset : child.offset;
  if (start < parent.offset || (child.shared && !in_map)) throw NotEditable();
  return in_map || is_flow(parent) ? start : text_.rfind('-', start - 1);
}

size_t Layout::end_of_block_entry(size_t start) const {
  const size_t own = column(start);
  const auto is_dash = [&](size_t at) {
    return text_[at] == '-' && std::string_view(" \r\n").find(text_.substr(at + 1, 1)) != kNone;
  };
  size_t end = std::min(text_.find_first_of("\r\n", start), text_.size());
  for (size_t at = end; (at = text_.find_first_not_of(" \t\r\n", at)) != kNone;) {
    // A key's list may stand in the key's own column.
    const bool inside = column(at) > own || (column(at) == own && is_dash(at) && !is_dash(start));
    if (!inside && text_[at] != '#') break;
    at = std::min(text_.find_first_of("\r\n", at), text_.size());
    if (inside) end = at;
  }
  return end;
}

std::string Layout::write_string(std::string_view text, char like) const {
  if (like == '\'' && text.find_first_of("'\n") == kNone) return fmt::format("'{}'", text);
  return tree_->is_json || like == '"' || needs_quotes(text) ? json_string(text)
                                                             : std::string(text);
}

std::string Layout::write_flow(const Value& value) const {
  if (value.type == Value::Type::String) return write_string(value.text);
  if (value.is_scalar()) return value.type == Value::Type::Null ? "null" : std::string(value.text);
  const bool is_map = value.type == Value::Type::Map;
  std::vector<std::string> parts = transformed(value.children(), [&](const Value& child) {
    return (is_map ? write_string(child.key) + ": " : "") + write_flow(child);
  });
  return fmt::format("{}{}{}", is_map ? '{' : '[', join(parts, ", "), is_map ? '}' : ']');
}

std::string Layout::write_block(const Value& container, size_t indent) const {
  const std::string margin = std::string(line_end()) + std::string(indent, ' ');
  std::string text;
  for (const Value& child : container.children()) {
    const bool is_map = child.type == Value::Type::Map;
    const bool nests = child.count > 0 && (is_map || !child.children().front().is_scalar());
    text += margin + (container.type == Value::Type::Map ? write_string(child.key) + ":" : "-");
    if (!nests) {
      text += " " + write_flow(child);
    } else if (container.type == Value::Type::List) {
      text += write_block(child, indent + 2).substr(margin.size() + 1);
    } else {
      text += write_block(child, indent + (is_map ? map_indent_ : list_indent_).value_or(2));
    }
  }
  return text;
}

}  // namespace schedlint::edit
