#pragma once

#include <string>
#include <string_view>

#include "model/results.h"
#include "report/causes.h"
#include "report/tables.h"

/// The parts of the HTML report. All text passes through `html` or `prose` on its way in.
namespace schedlint::report {

/// Safe between tags, and in an attribute in double quotes.
std::string html(std::string_view text);
/// The same, with what is in backticks set as code.
std::string prose(std::string_view text);
/// Empty for empty text.
std::string paragraph_html(std::string_view text);
std::string badge_html(std::string_view level, std::string_view text);
/// JSON that cannot end the element that holds it.
std::string data_html(std::string_view id, const std::string& json);

/// Anchors stay the same from run to run.
std::string anchor_of(const Finding& finding);
std::string anchor_of(const ObjectId& workload, const std::string& target);

/// A badge on a row of a table.
struct RowMark {
  std::string_view level;
  std::string_view label;
};
/// With its title and notes. `marks` are for its first rows.
std::string table_html(const Table& shown, const std::vector<RowMark>& marks = {});

/// To end the title of what shows the pools' room: when it is so.
std::string moment_of_room(const Results& results);

std::string overview_html(const Results& results, const std::vector<Cause>& causes);
std::string findings_html(const Results& results, const std::vector<Cause>& causes);
/// The list of workloads, and the data from which the script draws their node maps.
std::string workloads_html(const Assessment& assessment);

/// The text of a file in this folder. CMake generates the definition.
std::string_view html_asset(std::string_view name);

}  // namespace schedlint::report
