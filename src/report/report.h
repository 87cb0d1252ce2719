#pragma once

#include <string>
#include <vector>

#include "model/results.h"

namespace schedlint::report {

struct Style {
  bool colour = false;
};

/// " in target `name`", or nothing.
std::string in_target(std::string_view name);

/// The message, with the file's name if no line is at fault.
std::string headline_of(const InputError& error);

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

std::string render_releases(const ReleaseList& list, const Style& style);
std::string render_releases_json(const ReleaseList& list);

std::string render_json(const Results& results, bool with_nodes);

/// One page that needs no network.
std::string render_html(const Results& results, std::string_view version);

}  // namespace schedlint::report
