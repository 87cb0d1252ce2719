#pragma once

#include <string>

#include "report/report.h"

namespace schedlint::cli {

/// What a command's text is mainly about.
enum class View : uint8_t { Findings, Explanation, Headroom };

/// One `--output FORMAT[=FILE]`.
struct Output {
  std::string format;
  std::string file;  ///< Empty for standard output.

  static Output parse(const std::string& text);
  static std::vector<std::string> formats(View view);
};

std::string render(const Output& output, const Results& results, View view,
                   const report::Style& style);

/// Text with only errors, warnings and gaps, so it is often empty. Other formats stay whole.
std::string render_quietly(const Output& output, Results results, const report::Style& style);

}  // namespace schedlint::cli
