#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace schedlint {

/// The way from an object's root to one of its fields.
class FieldPath {
 public:
  using Step = std::variant<std::string, size_t>;

  FieldPath() = default;
  FieldPath(std::initializer_list<std::string_view> keys);

  FieldPath operator/(std::string_view key) const;
  FieldPath operator/(size_t index) const;
  FieldPath operator/(const FieldPath& tail) const;

  const std::vector<Step>& steps() const { return steps_; }
  bool empty() const { return steps_.empty(); }
  bool starts_with(const FieldPath& head) const;
  /// Without its first `count` steps.
  FieldPath after(size_t count) const;
  FieldPath parent() const;
  /// The last step, if that is a key.
  std::string_view last_key() const;
  /// `/spec/tolerations/key`, which stays the same as a list's entries come and go.
  std::string without_positions() const;
  /// `spec.tolerations[0].key`, as the API server spells it.
  std::string str() const;
  bool operator==(const FieldPath&) const = default;

 private:
  std::vector<Step> steps_;
};

/// A stretch of one source line, split so that it can be underlined.
struct Span {
  size_t line = 0;    ///< From 1; 0 where the whole file is meant.
  size_t column = 0;  ///< From 1, in code points.
  std::string before;
  std::string marked;
  std::string after;
};

enum class Part : uint8_t { Value, Key };

/// How text came from a template.
struct Rendering {
  std::string template_name;  ///< From Helm's `# Source:` comment; empty if there is none.
  /// The file holds the template, so lines count in its output and not in the file.
  bool from_file = false;

  explicit operator bool() const { return from_file || !template_name.empty(); }
};

/// The document that holds an object.
struct DocumentText {
  std::string_view file_text;
  size_t begin = 0;
  size_t end = 0;
  FieldPath object;  ///< Empty unless the document is a List.
  size_t first_line = 1;

  std::string_view text() const { return file_text.substr(begin, end - begin); }
};

/// Where an object was written.
class Source {
 public:
  virtual ~Source() = default;
  virtual const std::string& file() const = 0;
  virtual Rendering rendering() const = 0;
  virtual DocumentText document() const = 0;
  /// Empty if the field is no scalar, or was not written.
  virtual std::string scalar_at(const FieldPath& path) const = 0;
  /// The field, or its nearest ancestor if it was not written.
  virtual Span locate(const FieldPath& path, Part part) const = 0;
};

inline constexpr std::string_view kStandardInput = "<stdin>";

/// Input that could not be read.
struct InputError {
  std::string file;
  Span span;
  std::string message;
  std::string help;
  bool is_template = false;  ///< The text has yet to be rendered.
};

}  // namespace schedlint
