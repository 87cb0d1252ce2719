#pragma once

#include <string>
#include <vector>

#include "model/results.h"

namespace schedlint::report {

struct Style {
  bool colour = false;
  bool shows_all = false;  ///< Nothing is grouped, folded or left out.
};

/// " in target `name`", or nothing.
std::string in_target(std::string_view name);

/// The message, with the file's name if no line is at fault.
std::string headline_of(const InputError& error);

/// Each cause once, with its evidence. Notes are left to the summary.
std::string render_findings(const std::vector<Finding>& findings, const Style& style);
std::string render_input_error(const InputError& error, const Style& style);
/// The totals, and what was not checked.
std::string render_summary(const Results& results, const Style& style);
/// A line for each rule that has notes, unless `render_findings` shows them.
std::string render_notes(const std::vector<Finding>& findings, const Style& style);
std::string render_settings_to_add(const std::vector<std::string>& lines);
/// Only the lines that are new gaps.
std::string render_gaps(const Results& results, const Style& style);
/// Each workload's next pod against every node, with like nodes in one row.
std::string render_explanation(const Assessment& assessment, const Style& style);
/// Workloads against domains, with the replicas that would be left.
std::string render_survival(const Survival& survival, const Style& style);
/// Which pods move where, what stalls, and the room that is left.
std::string render_plan(const Plan& plan, const Style& style);

/// How many more replicas each workload has room for.
std::string render_headroom(const Assessment& assessment, const Style& style);

std::string render_releases(const ReleaseList& list, const Style& style);
std::string render_releases_json(const ReleaseList& list);

std::string render_json(const Results& results, bool with_nodes);

/// For a comment on a pull request, and within GitHub's limit for one.
std::string render_markdown(const Results& results);

/// One page that needs no network.
std::string render_html(const Results& results, std::string_view version);

}  // namespace schedlint::report
