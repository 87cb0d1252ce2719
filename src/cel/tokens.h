#pragma once

#include <string>
#include <vector>

#include "cel/value.h"

namespace schedlint::cel {

struct Token {
  enum class Sort : uint8_t { End, Word, Sign, Literal };

  Sort sort = Sort::End;
  std::string text;  ///< A string's is without its quotes and escapes.
  Value literal;
  size_t begin = 0;
  size_t end = 0;
};

/// The last is an `End`. Throws `CompileError`.
std::vector<Token> tokenize(std::string_view source);

}  // namespace schedlint::cel
