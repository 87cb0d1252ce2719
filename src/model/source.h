#pragma once

#include <cstddef>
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

/// Where an object was written.
class Source {
 public:
  virtual ~Source() = default;
  virtual const std::string& file() const = 0;
  /// The field, or its nearest ancestor if it was not written.
  virtual Span locate(const FieldPath& path, Part part) const = 0;
};

/// Input that could not be read.
struct InputError {
  std::string file;
  Span span;
  std::string message;
  std::string help;
};

}  // namespace schedlint
