#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "model/source.h"
#include "model/text.h"

namespace schedlint {

/// One change to an object's fields, whatever its format.
struct Change {
  enum class Sort : uint8_t { Set, Rename, Remove, Move };
  Sort sort;
  FieldPath field;
  std::string text;  ///< The new value in JSON, or the new key.
  FieldPath destination;

  /// Missing ancestors are made. An index past a list's end appends.
  static Change set(FieldPath field, std::string json) {
    return {Sort::Set, std::move(field), std::move(json)};
  }
  static Change set_text(FieldPath field, std::string_view text) {
    return set(std::move(field), json_string(text));
  }
  static Change rename(FieldPath field, std::string key) {
    return {Sort::Rename, std::move(field), std::move(key)};
  }
  /// Ancestors that it leaves empty go too.
  static Change remove(FieldPath field) { return {Sort::Remove, std::move(field)}; }
  static Change move(FieldPath field, FieldPath to) {
    return {Sort::Move, std::move(field), {}, std::move(to)};
  }
};

/// `Changed`: it alters placement, availability or priority.
enum class Intent : uint8_t { Kept, Changed };

/// An edit that a person would try. It is only a guess until the engine has checked it.
struct Remedy {
  std::string title;
  std::vector<Change> changes;
  Intent intent = Intent::Changed;
  bool ties_with_previous = false;
};

/// New text for some bytes of a file.
struct Replacement {
  size_t offset = 0;
  size_t length = 0;
  std::string text;

  auto operator<=>(const Replacement&) const = default;
};

/// Lines and columns count from 1, columns in code points.
struct Position {
  size_t line = 0;
  size_t column = 0;
};

/// An edit with which the object has been judged again, and passed.
struct Fix {
  enum class Use : uint8_t { Safe, Unsafe, Manual };
  struct Edit {
    Replacement replacement;
    Position start;
    Position end;
  };

  std::string title;
  Use use = Use::Safe;
  std::string why_manual;
  std::vector<Edit> edits;
  /// The file as it was judged. The edits fit no other text.
  struct {
    std::shared_ptr<const void> owner;
    std::string_view text;
  } edited_text;
  std::vector<std::string> diff;
  std::string file;  ///< Empty for the finding's own.
  // What it takes to make the same fix in the files that an object was rendered from.
  std::vector<Change> changes;
  Intent intent = Intent::Kept;
  std::string rival;  ///< Why it is manual wherever it is made; usually empty.
};

inline std::string_view name_of(Fix::Use use) {
  return std::array{"safe", "unsafe", "manual"}.at(static_cast<size_t>(use));
}

}  // namespace schedlint
