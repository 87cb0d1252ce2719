#include "read/syntax/source_text.h"

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <utility>

#include "model/text.h"
#include "read/decode/field.h"
#include "read/syntax/redaction.h"

namespace schedlint::read {
namespace {

/// Bytes that are not UTF-16 after all end the text in a NUL, which the parsers refuse there. iconv
/// would need modules that a static binary cannot load.
std::string from_utf16(std::string_view bytes, std::endian order) {
  namespace utf = boost::locale::utf;
  const size_t low = order == std::endian::little ? 0 : 1;
  std::u16string units;
  for (size_t at = 0; at + 1 < bytes.size(); at += 2)
    units += static_cast<char16_t>(static_cast<uint8_t>(bytes[at + low]) |
                                   static_cast<uint8_t>(bytes[at + 1 - low]) << 8U);
  std::string text;
  for (auto at = units.begin(); at != units.end();) {
    const utf::code_point point = utf::utf_traits<char16_t>::decode(at, units.end());
    if (point == utf::illegal || point == utf::incomplete) return text + '\0';
    utf::utf_traits<char>::encode(point, std::back_inserter(text));
  }
  return bytes.size() % 2 == 0 ? text : text + '\0';
}

std::string to_utf16(const std::string& text, std::endian order) {
  std::string bytes;
  for (const char16_t unit : boost::locale::conv::utf_to_utf<char16_t>(text)) {
    const auto low = static_cast<char>(unit);
    const auto high = static_cast<char>(unit >> 8U);
    bytes += order == std::endian::little ? std::string{low, high} : std::string{high, low};
  }
  return bytes;
}

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

size_t quoted_width(std::string_view rest) {
  for (size_t at = 1; at < rest.size(); ++at) {
    if (rest[0] == '"' && rest[at] == '\\') {
      ++at;
    } else if (rest[at] == rest[0]) {
      return at + 1;
    }
  }
  return rest.size();
}

class TreeSource final : public Source {
 public:
  TreeSource(SourceTextPtr text, std::shared_ptr<const Tree> tree, const Value& root)
      : text_(std::move(text)), tree_(std::move(tree)), root_(&root) {}

  const std::string& file() const override { return text_->file(); }
  Rendering rendering() const override {
    std::string_view rest = text_->text().substr(tree_->begin);
    // Asked first, since one line of JSON can hold every object of the file.
    if (!rest.starts_with(kSourceComment)) return {{}, text_->is_rendered()};
    rest.remove_prefix(kSourceComment.size());
    return {std::string(rest.substr(0, rest.find_first_of("\r\n"))), text_->is_rendered()};
  }
  DocumentText document() const override {
    return {text_->text(), tree_->begin, tree_->end,
            path_to(tree_->root, *root_).value_or(FieldPath()), text_->span(tree_->begin).line};
  }
  std::string scalar_at(const FieldPath& path) const override {
    const Value* value = value_at(*root_, path);
    return std::string(value != nullptr ? value->text : "");
  }
  Span locate(const FieldPath& path, Part part) const override {
    return read::locate(*text_, *root_, path, part);
  }

 private:
  SourceTextPtr text_;
  std::shared_ptr<const Tree> tree_;
  const Value* root_;
};

}  // namespace

SourceText::SourceText(std::string file, std::string bytes, bool rendered)
    : file_(std::move(file)), own_bytes_(std::move(bytes)), text_(own_bytes_), rendered_(rendered) {
  decode();
}

SourceText::SourceText(std::string file, std::string_view bytes, std::shared_ptr<const void> owner)
    : file_(std::move(file)), owner_(std::move(owner)), text_(bytes) {
  decode();
}

void SourceText::decode() {
  if (text_.starts_with("\xFF\xFE")) utf16_ = std::endian::little;
  if (text_.starts_with("\xFE\xFF")) utf16_ = std::endian::big;
  if (utf16_) text_ = own_bytes_ = from_utf16(text_, *utf16_);
  has_mark_ = text_.starts_with(kByteOrderMark);
  if (has_mark_) text_.remove_prefix(kByteOrderMark.size());
  // To JSON a carriage return is only white space, so the start of a large dump speaks for all.
  constexpr size_t kSample = size_t{1} << 20U;
  if (text_.starts_with("{") && text_.substr(0, kSample).find('\r') == std::string::npos) return;
  // YAML takes a bare carriage return for a line end, but yaml-cpp does not.
  for (size_t at = text_.find('\r'); at != std::string::npos; at = text_.find('\r', at + 1)) {
    if (text_.substr(at).starts_with("\r\n")) continue;
    if (!std::exchange(has_bare_returns_, true)) text_ = own_bytes_ = std::string(text_);
    own_bytes_[at] = '\n';
  }
}

std::string SourceText::encoded(std::string text) const {
  if (has_bare_returns_) std::ranges::replace(text, '\n', '\r');
  if (has_mark_) text.insert(0, kByteOrderMark);
  return utf16_ ? to_utf16(text, *utf16_) : text;
}

size_t SourceText::characters_between(size_t begin, size_t end) const {
  constexpr size_t kBlock = 4096;
  const auto count = [&](size_t from, size_t to) {
    return static_cast<size_t>(
        std::ranges::count_if(text_.substr(from, to - from), starts_character));
  };
  if (end - begin <= kBlock) return count(begin, end);
  // Minified JSON is one line, and counting from its start for each object would be quadratic.
  std::call_once(blocks_counted_, [&] {
    characters_before_block_.push_back(0);
    for (size_t at = 0; at + kBlock <= text_.size(); at += kBlock)
      characters_before_block_.push_back(characters_before_block_.back() + count(at, at + kBlock));
  });
  const auto up_to = [&](size_t at) {
    return characters_before_block_[at / kBlock] + count(at / kBlock * kBlock, at);
  };
  return up_to(end) - up_to(begin);
}

Span SourceText::span(size_t offset, size_t width, bool shows_token) const {
  std::call_once(lines_found_, [&] {
    line_starts_.push_back(0);
    for (size_t at = text_.find('\n'); at < text_.size() - 1; at = text_.find('\n', at + 1)) {
      line_starts_.push_back(static_cast<uint32_t>(at + 1));
    }
  });
  const auto next_line = std::ranges::upper_bound(line_starts_, offset);
  const size_t start = *(next_line - 1);
  std::string_view line = text().substr(start);
  if (next_line != line_starts_.end()) line = line.substr(0, *next_line - start);
  while (line.ends_with('\n') || line.ends_with('\r')) line.remove_suffix(1);

  const std::string_view before = line.substr(0, offset - start);
  const std::string_view rest = line.substr(before.size());
  if (rest.starts_with('"') || rest.starts_with('\'')) width = quoted_width(rest);
  // Minified JSON has lines of megabytes.
  constexpr size_t kContext = 120;
  width = std::min({width, rest.size(), kContext});
  while (width < rest.size() && !starts_character(rest[width])) ++width;
  const bool long_before = before.size() > kContext;
  const bool long_after = rest.size() - width > kContext;
  size_t mark = start + before.size();
  const size_t column = characters_between(start, mark) + 1;
  size_t mark_end = mark + width;
  const size_t begin = long_before ? mark - kContext / 3 : start;
  const size_t end = long_after ? mark_end + kContext / 3 : start + line.size();

  std::vector<PrivateValue> hidden;
  for (const PrivateValue& value : private_values(text_, begin, end)) {
    const bool is_marked = value.begin < mark_end && mark < value.end;
    if (!shows_token && is_marked) {
      mark = std::min(mark, value.begin);
      mark_end = std::max(mark_end, value.end);
    }
    if (!shows_token || !is_marked) {
      hidden.push_back(value);
    } else if (is_compound(text_.substr(value.begin, value.end - value.begin))) {
      hidden.push_back({.begin = value.begin, .end = std::clamp(mark, value.begin, value.end)});
      hidden.push_back({.begin = std::clamp(mark_end, value.begin, value.end), .end = value.end});
    }
  }
  return {.line = static_cast<size_t>(next_line - line_starts_.begin()),
          .column = column,
          .before = (long_before ? "..." : "") + redacted(text_, begin, mark, hidden),
          .marked = redacted(text_, mark, mark_end, hidden),
          .after = redacted(text_, mark_end, end, hidden) + (long_after ? "..." : "")};
}

InputError SourceText::error(const SyntaxError& error) const {
  return {file_, span(error.offset, 1, false), error.what(), error.help, error.is_template};
}

std::shared_ptr<const Source> source_of(SourceTextPtr text, std::shared_ptr<const Tree> tree,
                                        const Value& root) {
  return std::make_shared<TreeSource>(std::move(text), std::move(tree), root);
}

Span locate(const SourceText& text, const Value& root, const FieldPath& path, Part part) {
  const Value* value = &root;
  for (const FieldPath::Step& step : path.steps()) {
    const Value* child = step_into(*value, step);
    if (child == nullptr) {
      part = Part::Key;
      break;
    }
    value = child;
  }
  // A list's entry has no key of its own, so its first key stands for it.
  while (value->key.empty() && value->count > 0) {
    value = value->first;
    part = Part::Key;
  }
  const bool has_text = value->is_scalar() && value->type != Value::Type::Null;
  if (!value->key.empty() && (part == Part::Key || !has_text)) {
    return text.span(value->key_offset, value->key.size());
  }
  return text.span(value->offset, std::max<size_t>(value->width, 1));
}

}  // namespace schedlint::read
