#pragma once

#include "report/report.h"

/// The parts of the summary, a line to a string. For this layer's own use.
namespace schedlint::report {

/// The verdicts, the findings, and what was left out or passed over.
std::vector<std::string> total_lines(const Results& results, const Style& style);

}  // namespace schedlint::report
