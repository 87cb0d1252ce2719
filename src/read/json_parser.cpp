#include <boost/json/basic_parser_impl.hpp>

#include "read/limits.h"
#include "read/parsers.h"
#include "read/scalar.h"

namespace schedlint::read {
namespace {

using Type = Value::Type;
using Error = boost::json::error_code;
using Text = boost::json::string_view;

/// Boost.JSON gives no positions, so a cursor follows its events through the source.
class JsonEvents {
 public:
  // NOLINTBEGIN(readability-identifier-naming): Boost.JSON fixes these names.
  static constexpr size_t max_object_size = -1;
  static constexpr size_t max_array_size = -1;
  static constexpr size_t max_key_size = -1;
  static constexpr size_t max_string_size = -1;
  // NOLINTEND(readability-identifier-naming)

  JsonEvents(std::string_view source, size_t offset, const ItemSink& sink)
      : builder_(sink), source_(source), cursor_(offset) {}

  std::unique_ptr<Tree> finish() { return builder_.finish(); }

  static bool on_document_begin(Error& /*error*/) { return true; }
  static bool on_document_end(Error& /*error*/) { return true; }
  static bool on_comment_part(Text /*text*/, Error& /*error*/) { return true; }
  static bool on_comment(Text /*text*/, Error& /*error*/) { return true; }
  static bool on_number_part(Text /*text*/, Error& /*error*/) { return true; }

  bool on_object_begin(Error& /*error*/) { return open(Type::Map); }
  bool on_array_begin(Error& /*error*/) { return open(Type::List); }
  bool on_object_end(size_t /*size*/, Error& /*error*/) { return close(); }
  bool on_array_end(size_t /*size*/, Error& /*error*/) { return close(); }

  bool on_key_part(Text part, size_t /*size*/, Error& /*error*/) { return gather(part); }
  bool on_string_part(Text part, size_t /*size*/, Error& /*error*/) { return gather(part); }
  bool on_key(Text last, size_t /*size*/, Error& /*error*/) {
    const uint32_t offset = next_token();
    builder_.key(take_string(last), offset);
    return true;
  }
  bool on_string(Text last, size_t /*size*/, Error& /*error*/) {
    const uint32_t offset = next_token();
    builder_.add({.type = Type::String, .text = take_string(last), .offset = offset});
    return true;
  }

  bool on_int64(int64_t /*number*/, Text /*text*/, Error& /*error*/) { return word(Type::Integer); }
  bool on_uint64(uint64_t /*number*/, Text /*text*/, Error& /*error*/) {
    return word(Type::Integer);
  }
  bool on_double(double /*number*/, Text /*text*/, Error& /*error*/) { return word(Type::Float); }
  bool on_bool(bool /*flag*/, Error& /*error*/) { return word(Type::Bool); }
  bool on_null(Error& /*error*/) { return word(Type::Null); }

 private:
  static bool separates(char byte) { return byte <= ' ' || byte == ',' || byte == ':'; }

  uint32_t next_token() {
    while (separates(source_[cursor_])) ++cursor_;
    return static_cast<uint32_t>(cursor_);
  }

  bool open(Type type) {
    builder_.open(type, next_token());
    ++cursor_;
    return true;
  }

  bool close() {
    cursor_ = next_token() + 1;
    builder_.close();
    return true;
  }

  bool gather(Text part) {
    unescaped_.append(part.data(), part.size());
    return true;
  }

  std::string_view take_string(Text last) {
    if (unescaped_.empty() && last.data() == &source_[cursor_ + 1]) {
      cursor_ += last.size() + 2;
      return {last.data(), last.size()};
    }
    for (++cursor_; source_[cursor_] != '"';) cursor_ += source_[cursor_] == '\\' ? 2U : 1U;
    ++cursor_;
    gather(last);
    const std::string_view text = builder_.keep(unescaped_);
    unescaped_.clear();
    return text;
  }

  bool word(Type type) {
    const uint32_t offset = next_token();
    cursor_ = std::min(source_.find_first_of(",]} \t\r\n", cursor_), source_.size());
    const auto width = static_cast<uint32_t>(cursor_ - offset);
    Value value{.type = type, .offset = offset, .width = width};
    if (type != Type::Null) value.text = source_.substr(offset, width);
    if (const auto number = type == Type::Float ? resolve_plain(value.text) : std::nullopt) {
      value.type = number->type;
      value.text = builder_.keep(number->text);
    }
    builder_.add(value);
    return true;
  }

  TreeBuilder builder_;
  std::string_view source_;
  size_t cursor_;
  std::string unescaped_;
};

}  // namespace

std::unique_ptr<Tree> parse_json(std::string_view source, size_t& offset, const ItemSink& sink) {
  boost::json::parse_options options;
  options.max_depth = limits::kNesting + 1;  // The builder names the limit first.
  options.allow_invalid_utf8 = true;
  boost::json::basic_parser<JsonEvents> parser(options, source, offset, sink);
  Error error;
  const std::string_view rest = source.substr(offset);
  const size_t begin = offset;
  offset += parser.write_some(false, rest.data(), rest.size(), error);
  if (error == boost::json::error::incomplete) {
    throw SyntaxError(source.size(), "broken JSON: the text ends in the middle of a value");
  }
  if (error) throw SyntaxError(offset, "broken JSON: " + error.message());
  std::unique_ptr<Tree> tree = parser.handler().finish();
  tree->begin = begin;
  tree->end = offset;
  tree->is_json = true;
  return tree;
}

}  // namespace schedlint::read
