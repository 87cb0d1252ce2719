#include <boost/json/basic_parser_impl.hpp>

#include "read/kept_fields.h"
#include "read/limits.h"
#include "read/syntax/parsers.h"
#include "read/syntax/scalar.h"

namespace schedlint::read {
namespace {

using Type = Value::Type;
using Error = boost::system::error_code;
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
      : builder_(sink), source_(source), cursor_(offset), streams_(sink != nullptr) {}

  std::unique_ptr<Tree> finish() { return builder_.finish(); }
  /// Whether the next value would be an item of the List, and would start at `offset`.
  bool awaits_item_at(size_t offset) {
    return skipped_depth_ == 0 && builder_.awaits_item() && next_token() == offset;
  }
  void jump_to(size_t offset) { cursor_ = offset; }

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
    key_ = take_string(last);
    if (skipped_depth_ > 0) return true;
    const KeptFields* here = kept_.back();
    next_kept_ = here != nullptr ? here->find(key_) : nullptr;
    skips_next_ = here != nullptr && next_kept_ == nullptr;
    if (!skips_next_) builder_.key(key_, offset);
    return true;
  }
  bool on_string(Text last, size_t /*size*/, Error& /*error*/) {
    const uint32_t offset = next_token();
    const std::string_view text = take_string(last);
    if (skips()) return true;
    if (streams_ && kept_.size() <= kItemDepth && key_ == "kind") note_kind(text);
    builder_.add_string(text, offset);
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
  static constexpr size_t kItemDepth = 3;

  static bool separates(char byte) { return byte <= ' ' || byte == ',' || byte == ':'; }

  uint32_t next_token() {
    while (separates(source_[cursor_])) ++cursor_;
    return static_cast<uint32_t>(cursor_);
  }

  /// Whether the value that begins now is left out.
  bool skips() { return skipped_depth_ > 0 || std::exchange(skips_next_, false); }

  void note_kind(std::string_view kind) {
    if (kept_.size() == 1) lists_pods_ = kind == "PodList";
    if (kept_.size() == kItemDepth && kind == "Pod" && builder_.within_items())
      kept_.back() = &listed_pod_fields();
  }

  bool open(Type type) {
    const uint32_t offset = next_token();
    ++cursor_;
    if (skips()) {
      ++skipped_depth_;
      return true;
    }
    // A list's entries are filtered as the list is.
    const KeptFields* kept = kept_.empty() || builder_.has_key() ? next_kept_ : kept_.back();
    if (lists_pods_ && builder_.awaits_item()) kept = &listed_pod_fields();
    kept_.push_back(kept != nullptr && !kept->keys.empty() ? kept : nullptr);
    builder_.open(type, offset);
    return true;
  }

  bool close() {
    cursor_ = next_token() + 1;
    key_ = {};
    if (skipped_depth_ > 0) {
      --skipped_depth_;
      return true;
    }
    kept_.pop_back();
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
    while (cursor_ < source_.size() && !separates(source_[cursor_]) && source_[cursor_] != ']' &&
           source_[cursor_] != '}')
      ++cursor_;
    if (skips()) return true;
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
  bool streams_;
  std::string unescaped_;
  std::string_view key_;
  std::vector<const KeptFields*> kept_;  ///< For each open value; null keeps everything.
  const KeptFields* next_kept_ = nullptr;
  bool skips_next_ = false;
  size_t skipped_depth_ = 0;
  bool lists_pods_ = false;
};

class JsonParser {
 public:
  JsonParser(std::string_view source, size_t offset, const ItemSink& sink)
      : source_(source),
        begin_(offset),
        offset_(offset),
        parser_(options(), source, offset, sink) {}

  /// Whether an item of the List begins there.
  bool parse_up_to_item(size_t end) {
    feed(end);
    return parser_.handler().awaits_item_at(end);
  }
  void jump_to(size_t offset) { parser_.handler().jump_to(offset_ = offset); }

  std::unique_ptr<Tree> finish() {
    feed(source_.size());
    std::unique_ptr<Tree> tree = parser_.handler().finish();
    tree->begin = begin_;
    tree->end = offset_;
    tree->is_json = true;
    return tree;
  }

 private:
  static boost::json::parse_options options() {
    boost::json::parse_options options;
    options.max_depth = limits::kNesting + 1;  // The builder names the limit first.
    options.allow_invalid_utf8 = true;
    return options;
  }

  void feed(size_t end) {
    Error error;
    offset_ +=
        parser_.write_some(end < source_.size(), source_.data() + offset_, end - offset_, error);
    if (error == boost::json::error::incomplete) {
      throw SyntaxError(source_.size(), "broken JSON: the text ends in the middle of a value");
    }
    if (error) throw SyntaxError(offset_, "broken JSON: " + error.message());
  }

  std::string_view source_;
  size_t begin_;
  size_t offset_;
  boost::json::basic_parser<JsonEvents> parser_;
};

/// The first place from `at` on that looks like the start of such an item; `npos` if none does.
size_t guess_item(std::string_view source, size_t at, bool (*can_start)(const Value& item)) {
  constexpr int kMostGuesses = 10'000;
  for (int guess = 0; guess < kMostGuesses; ++guess, ++at) {
    at = source.find('{', at);
    if (at == std::string_view::npos) break;
    try {
      if (source[source.find_last_not_of(" \t\r\n", at - 1)] == ',' &&
          can_start(parse_json(source, {}, at)->root))
        return at;
    } catch (const SyntaxError&) {
      continue;  // The brace lies in a string.
    }
  }
  return std::string_view::npos;
}

}  // namespace

std::unique_ptr<Tree> parse_json(std::string_view source, const ItemSink& sink, size_t offset) {
  return JsonParser(source, offset, sink).finish();
}

JsonParts::JsonParts(std::string_view source, size_t bytes_each,
                     bool (*can_start)(const Value& item))
    : source_(source) {
  size_t cut = source.starts_with('{') ? source.find('{', source.find(R"("items")"))
                                       : std::string_view::npos;
  for (; cut != std::string_view::npos; cut = guess_item(source, cut + bytes_each, can_start))
    cuts_.push_back(cut);
  cuts_.push_back(source.size());
}

bool JsonParts::parse(size_t first, size_t last, const ItemSink& sink,
                      std::unique_ptr<Tree>& list) const {
  JsonParser parser(source_, 0, sink);
  if (!parser.parse_up_to_item(cuts_.front()))
    throw SyntaxError(cuts_.front(), "the List's items do not start here");
  parser.jump_to(cuts_[first]);
  if (last + 1 < size()) return parser.parse_up_to_item(cuts_[last + 1]);
  list = parser.finish();
  return list->end == source_.size();
}

}  // namespace schedlint::read
