#pragma once

#include <string>
#include <vector>

#include "model/assessment.h"

namespace schedlint::report {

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
};

struct Style {
  bool colour = false;
};

/// " in target `name`", or nothing.
std::string in_target(std::string_view name);

/// A fix that `previous` has shown is not shown again.
std::string render_finding(const Finding& finding, const Style& style,
                           const Finding* previous = nullptr);
std::string render_input_error(const InputError& error, const Style& style);
/// The totals, and what was not checked.
std::string render_summary(const Results& results, const Style& style);
std::string render_settings_to_add(const std::vector<std::string>& lines);
/// Only the lines that are gaps.
std::string render_gaps(const Results& results, const Style& style);
/// Each workload's next pod against every node, with like nodes in one row.
std::string render_explanation(const Assessment& assessment, const Style& style);
/// Workloads against domains, with the replicas that would be left.
std::string render_survival(const Survival& survival);
/// Which pods move where, what stalls, and the room that is left.
std::string render_plan(const Plan& plan);

/// How many more replicas each workload has room for.
std::string render_headroom(const Assessment& assessment, const Style& style);

std::string render_json(const Results& results, bool with_nodes);

/// One page that needs no network.
std::string render_html(const Results& results, std::string_view version);

}  // namespace schedlint::report
