#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/assessment.h"

namespace schedlint {

/// Findings that are left out of the report.
struct Hidden {
  size_t in_baseline = 0;
  size_t before_change = 0;
  size_t in_other_files = 0;
};

struct TargetSize {
  std::string name;
  size_t nodes = 0;
  std::string platform;
  std::string snapshot;  ///< Its file, or `<cluster>` for a live one. Empty if there is none.
  std::string taken;     ///< `YYYY-MM-DD`; empty if the snapshot does not say.
};

/// How many of a repository's releases were rendered.
struct Coverage {
  size_t releases = 0;
  size_t rendered = 0;
  size_t skipped = 0;  ///< No changed file reaches them.
  std::vector<std::string> settings_to_add;
};

/// All that one command has to say.
struct Results {
  Assessment assessment;
  std::vector<InputError> errors;
  size_t files = 0;
  size_t other_objects = 0;
  size_t not_kubernetes = 0;
  std::vector<TargetSize> targets;
  Hidden hidden;
  bool is_audit = false;
  std::vector<std::string> remarks;  ///< What the command did, a sentence each.
  Severity fails_from = Severity::Error;
  bool fails_on_gaps = false;
  std::optional<Coverage> coverage;  ///< Only where the releases were discovered.
  bool is_what_if = false;
  std::optional<std::vector<WorkloadChange>> changes;  ///< Only with `--base`.
  std::string command;                                 ///< As typed, but without secrets.

  /// Whether the findings or the gaps give exit status 1.
  bool fails() const {
    return std::ranges::any_of(assessment.findings,
                               [&](const Finding& one) { return one.severity() >= fails_from; }) ||
           (fails_on_gaps && std::ranges::any_of(assessment.not_checked, &NotChecked::is_new_gap));
  }
};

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

/// What a repository deploys.
struct ReleaseList {
  std::vector<ReleaseRow> rows;  ///< Each is followed by those that it defines.
  std::vector<std::string> not_deployed;
  std::vector<std::string> settings_to_add;
  std::vector<InputError> errors;
};

}  // namespace schedlint
