#include <yaml-cpp/binary.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>
#include <unordered_map>

#include "model/text.h"
#include "read/limits.h"
#include "read/syntax/ascii.h"
#include "read/syntax/parsers.h"
#include "read/syntax/scalar.h"

namespace schedlint::read {
namespace {

using Type = Value::Type;

class YamlEvents final : public YAML::EventHandler {
 public:
  YamlEvents(size_t base, size_t end, const ItemSink& sink)
      : builder_(sink), base_(base), end_(end) {}

  std::unique_ptr<Tree> finish() { return builder_.finish(); }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // A stray comma makes the parser start the same document for ever.
    if (start_ == mark.pos) throw SyntaxError(at(mark), "broken YAML: unexpected character");
    start_ = mark.pos;
  }
  void OnDocumentEnd() override { ended_ = true; }

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (ended_) return;
    if (builder_.wants_key()) throw SyntaxError(at(mark), "broken YAML: a key is empty or null");
    if (!open_.empty() && open_.back().block_map && at(mark) == builder_.pending_key_offset()) {
      throw SyntaxError(at(mark), "broken YAML: expected `key: value`");
    }
    add({.offset = at(mark)}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    refuse_after_end(mark);
    Value value{.type = Type::String, .offset = at(mark)};
    value.width = static_cast<uint32_t>(text.size());
    const bool typed = tag == "?" || tag.ends_with("2002:int") || tag.ends_with("2002:float") ||
                       tag.ends_with("2002:bool");
    if (const std::optional<Scalar> scalar = typed ? resolve_plain(text) : std::nullopt) {
      if (scalar->text.empty()) {
        throw SyntaxError(at(mark), fmt::format("{} cannot be sent as JSON", quote(text)),
                          "put it in quotes");
      }
      value.type = scalar->type;
      value.text = builder_.keep(scalar->text);
    } else if (tag.ends_with("2002:binary")) {
      // The library's table is indexed by a signed char.

      const std::vector<unsigned char> bytes = YAML::DecodeBase64(is_ascii(text) ? text : "");
      if (bytes.empty() && !trimmed(text).empty())
        throw SyntaxError(at(mark), "this `!!binary` value is not base64");
      value.text = builder_.keep(std::string(bytes.begin(), bytes.end()));
    } else {
      value.text = builder_.keep(text);
    }
    value.merges = (tag == "?" || tag.ends_with("2002:merge")) && text == "<<";
    add(value, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw SyntaxError(at(mark), "an alias lies inside its own anchor");
    alias_nodes_ += found->second.expanded;
    if (alias_nodes_ > limits::kAliasNodes) {
      throw SyntaxError(at(mark),
                        fmt::format("aliases expand to more than {} values", limits::kAliasNodes));
    }
    if (!found->second.is_scalar()) refuse_as_key(mark);
    add(found->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, Type::List, {anchor, false});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(mark, Type::Map, {anchor, style == YAML::EmitterStyle::Block});
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    YAML::anchor_t anchor;
    bool block_map;
  };

  /// An empty value at the very end is marked in the text that was added after it.
  uint32_t at(const YAML::Mark& mark) const {
    return static_cast<uint32_t>(std::min(base_ + static_cast<size_t>(mark.pos), end_ - 1));
  }

  void refuse_after_end(const YAML::Mark& mark) const {
    if (!ended_) return;
    throw SyntaxError(at(mark), "this text follows the end of a document, so kubectl would drop it",
                      "check its indentation, or put `---` before it");
  }

  void refuse_as_key(const YAML::Mark& mark) const {
    if (builder_.wants_key()) throw SyntaxError(at(mark), "broken YAML: a key must be plain text");
  }

  void add(Value value, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      value.shared = true;
      builder_.pin();
      anchors_[anchor] = value;
    }
    if (builder_.wants_key()) {
      builder_.key(value.text, value.offset, value.merges);
    } else {
      builder_.add(value);
    }
  }

  void open(const YAML::Mark& mark, Type type, Open what) {
    refuse_after_end(mark);
    refuse_as_key(mark);
    if (what.anchor != YAML::NullAnchor) builder_.pin();
    builder_.open(type, at(mark), what.anchor != YAML::NullAnchor);
    open_.push_back(what);
  }

  void close() {
    Value value;
    builder_.close(&value);
    if (open_.back().anchor != YAML::NullAnchor) anchors_[open_.back().anchor] = value;
    open_.pop_back();
  }

  TreeBuilder builder_;
  size_t base_;
  size_t end_;
  std::vector<Open> open_;
  std::unordered_map<YAML::anchor_t, Value> anchors_;
  size_t alias_nodes_ = 0;
  int start_ = -1;
  bool ended_ = false;
};

void refuse_control_characters(std::string_view text, size_t base) {
  const auto* found = std::ranges::find_if(text, [](unsigned char byte) {
    return (byte < ' ' && byte != '\n' && byte != '\r' && byte != '\t') || byte == 0x7F;
  });
  if (found == text.end()) return;
  const char* help = "";
  if (*found == '\0') help = "if this is UTF-16 without a byte order mark, save it as UTF-8";
  if (text.starts_with('\x1F')) help = "if this is compressed, as a packaged chart is, unpack it";
  throw SyntaxError(base + static_cast<size_t>(found - text.begin()),
                    fmt::format("control character {} is not allowed", printable({found, 1})),
                    help);
}

std::string plain_words(const std::string& message) {
  if (message == YAML::ErrorMsg::DOC_IN_SCALAR) return "a quote is never closed";
  if (message == YAML::ErrorMsg::END_OF_MAP || message == YAML::ErrorMsg::END_OF_SEQ) {
    return "this line does not line up with the ones before it";
  }
  if (message == YAML::ErrorMsg::MAP_VALUE) return "unexpected `:`; check indentation and quotes";
  if (message == YAML::ErrorMsg::END_OF_MAP_FLOW) return "expected `,` or `}`";
  if (message == YAML::ErrorMsg::END_OF_SEQ_FLOW) return "expected `,` or `]`";
  return printable(message);
}

}  // namespace

std::unique_ptr<Tree> parse_yaml(std::string_view source, size_t begin, size_t end,
                                 const ItemSink& sink) {
  std::string text(source.substr(begin, end - begin));
  refuse_control_characters(text, begin);
  // Without an explicit end, an open quote would swallow the rest in silence.
  text += text.ends_with('\n') ? "...\n" : "\n...\n";
  std::istringstream stream(std::move(text));
  YamlEvents events(begin, end, sink);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(events)) {
    }
  } catch (const YAML::Exception& error) {
    const size_t offset = begin + static_cast<size_t>(std::max(error.mark.pos, 0));
    throw SyntaxError(std::min(offset, end - 1), "broken YAML: " + plain_words(error.msg));
  }
  std::unique_ptr<Tree> tree = events.finish();
  tree->begin = begin;
  tree->end = end;
  return tree;
}

}  // namespace schedlint::read
