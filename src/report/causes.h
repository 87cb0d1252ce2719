#pragma once

#include <string>
#include <vector>

#include "model/finding.h"

/// The one grouping of findings, for every format that people read.
namespace schedlint::report {

/// Findings of one rule and severity that say the same but for their objects and numbers.
struct Cause {
  std::vector<const Finding*> findings;

  const Finding& first() const { return *findings.front(); }
  Severity severity() const { return first().severity(); }
  /// What the first says, and how many more there are.
  std::string summary() const;
  /// Whether a finding points at another line than the first does.
  bool is_elsewhere(const Finding& other) const;
  /// The objects after the first's, each once, with its place and its targets. Safe for a terminal.
  std::vector<std::string> other_objects() const;
};

/// Errors come first, and then the causes with the most findings. Notes are grouped by rule alone.
std::vector<Cause> group_by_cause(const std::vector<Finding>& findings);

/// Such as `deploy/api.yaml:12`. Safe for a terminal.
std::string place_of(const Finding& finding);

}  // namespace schedlint::report
