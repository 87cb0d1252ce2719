#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "model/source.h"
#include "read/syntax/value.h"

namespace schedlint::read {

/// A file's text in UTF-8.
class SourceText {
 public:
  /// As in kubectl, a byte order mark is dropped, and may announce UTF-16.
  /// `rendered` text is not what the file holds, but what was made from it.
  SourceText(std::string file, std::string bytes, bool rendered = false);
  /// `owner` keeps the bytes alive. They are copied only if they have to be changed.
  SourceText(std::string file, std::string_view bytes, std::shared_ptr<const void> owner);

  const std::string& file() const { return file_; }
  std::string_view text() const { return text_; }
  bool is_rendered() const { return rendered_; }
  /// Other text, as bytes in the encoding of this file.
  std::string encoded(std::string text) const;

  /// The token at `offset`: a quoted string, or else `width` bytes. It stops at the line's end.
  /// The line's other values are redacted, unless they bear on scheduling.
  Span span(size_t offset, size_t width = 1) const { return span(offset, width, true); }
  /// Here the token is redacted too, since a broken line may be a Secret's.
  InputError error(const SyntaxError& error) const;

 private:
  void decode();
  Span span(size_t offset, size_t width, bool shows_token) const;
  size_t characters_between(size_t begin, size_t end) const;

  std::string file_;
  std::string own_bytes_;
  std::shared_ptr<const void> owner_;
  std::string_view text_;
  bool rendered_ = false;
  std::optional<std::endian> utf16_;
  bool has_mark_ = false;
  bool has_bare_returns_ = false;
  mutable std::once_flag lines_found_;
  mutable std::vector<uint32_t> line_starts_;
  mutable std::once_flag blocks_counted_;
  mutable std::vector<size_t> characters_before_block_;
};

using SourceTextPtr = std::shared_ptr<const SourceText>;

/// Helm starts each document with it.
inline constexpr std::string_view kSourceComment = "# Source: ";

/// The source of the object at `root`. It keeps the text and the tree alive.
std::shared_ptr<const Source> source_of(SourceTextPtr text, std::shared_ptr<const Tree> tree,
                                        const Value& root);

/// Where a field of the object at `root` was written.
Span locate(const SourceText& text, const Value& root, const FieldPath& path, Part part);

}  // namespace schedlint::read
