#pragma once

#include "report/report.h"

/// What `schedlint discover` prints.
namespace schedlint::report {

struct ReleaseRow {
  std::string title;
  std::string cluster;  ///< Empty if the repository has only one.
  std::string file;     ///< That defines it.
  size_t line = 0;
  size_t depth = 0;  ///< How many releases lead to it.
  std::string why;
  std::string why_off;
  std::vector<std::string> workloads;
  std::vector<std::string> gaps;
};

struct ReleaseList {
  std::vector<ReleaseRow> rows;  ///< Each is followed by those that it defines.
  std::vector<std::string> not_deployed;
  std::vector<std::string> settings_to_add;
  std::vector<InputError> errors;
};

std::string render_releases(const ReleaseList& list, const Style& style);
std::string render_releases_json(const ReleaseList& list);

}  // namespace schedlint::report
