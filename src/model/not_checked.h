#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace schedlint {

/// One thing that a run could not check: a sentence with a list in it. Each format decides how much
/// of the list to show.
struct NotChecked {
  NotChecked(std::string start, std::vector<std::string> list = {}, std::string end = {})
      : before(std::move(start)), subjects(std::move(list)), after(std::move(end)) {}

  /// The same line, marked as a gap.
  NotChecked as_gap() &&;
  /// With at most about `most` subjects and targets.
  std::string text(size_t most = SIZE_MAX - 1) const;

  std::string before;
  std::vector<std::string> subjects;
  std::string after;
  std::vector<std::string> targets;  ///< The named ones that it holds for.
  std::string requirement;           ///< The one that it is about; usually empty.
  bool is_gap = false;               ///< Pods that are deployed got no verdict.
  bool is_known = false;             ///< A baseline lists the gap, or it is older than the change.

  bool is_new_gap() const { return is_gap && !is_known; }
  /// What it is about, by names that outlast a change of its wording or of a subject's details.
  std::vector<std::string> keys() const;
};

/// Marks the gaps whose keys pass the test, and splits a line of which only some do.
void mark_known_gaps(std::vector<NotChecked>& lines,
                     const std::function<bool(const std::string& key)>& is_known);
/// The keys of all gaps.
std::set<std::string> gap_keys(const std::vector<NotChecked>& lines);

/// Adds the line, or joins it to the one that has the same cause.
void add_grouped(std::vector<NotChecked>& lines, const NotChecked& line);

}  // namespace schedlint
