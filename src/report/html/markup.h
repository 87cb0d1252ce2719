#pragma once

#include <string>
#include <string_view>

#include "model/assessment.h"

/// The parts of the HTML report. All text passes through `html` or `prose` on its way in.
namespace schedlint::report {

/// Safe between tags, and in an attribute in double quotes.
std::string html(std::string_view text);
/// The same, with what is in backticks set as code.
std::string prose(std::string_view text);

std::string finding_html(const Finding& finding);
std::string input_error_html(const InputError& error);

/// The list of workloads, and the data from which the script draws their node maps.
std::string workloads_html(const std::vector<WorkloadAssessment>& workloads);

/// The text of a file in this folder. CMake generates the definition.
std::string_view html_asset(std::string_view name);

}  // namespace schedlint::report
