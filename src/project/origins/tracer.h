#pragma once

#include <deque>

#include "project/deployers/expansion.h"
#include "project/origins/rendered_object.h"

namespace schedlint::project {

/// A word or a number in one of the repository's files.
struct Token {
  std::filesystem::path file;
  size_t offset = 0;
  size_t length = 0;

  auto operator<=>(const Token&) const = default;
};

/// A question: where was this key or scalar of a rendered object written?
struct Probe {
  const Release* release = nullptr;
  ObjectName object;
  FieldPath field;
  Part part = Part::Value;
  std::string text;   ///< The key or the scalar.
  std::string value;  ///< Its scalar, if it has one.
  std::optional<Token> origin;
};

/// Answers probes without knowing any tool's rules. Each place where the text is written gets a
/// mark of its own, in copies of the files. The release is rendered again, and the mark that
/// arrives in the field names its origin:
///
///     values.yaml: pool: web-q1q     prod.yaml: pool: web-q2q     rendered: pool: web-q2q
///
/// One rendering serves all probes. If the marks break it, they are tried in halves.
void trace(const Expansion& expansion, std::deque<Probe>& probes);

/// The places where `needle` stands as a whole word, outside comments.
std::vector<size_t> occurrences_of(std::string_view needle, Part part, std::string_view text);

}  // namespace schedlint::project
