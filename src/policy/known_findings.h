#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/assessment.h"
#include "model/finding.h"
#include "read/syntax/source_text.h"

namespace schedlint::policy {

/// Findings that need not be reported again: a baseline, or those from before a change. One is
/// known by its rule, object, field and target, so lines and files may move.
class KnownFindings {
 public:
  KnownFindings() = default;
  explicit KnownFindings(const std::vector<Finding>& findings);
  static KnownFindings read(const read::SourceText& baseline, std::vector<InputError>& errors);

  /// The baseline file: sorted, with one finding a line.
  std::string text() const;
  /// Uses up an entry for this finding, unless the finding has become more severe.
  bool take(const Finding& finding);
  /// Drops the entries of the objects that a run has judged. What is left, it could not have found.
  void drop_judged(const Assessment& run);
  /// Adds the entries that it lacks.
  void include(const KnownFindings& other);
  /// Gives `target` its own copy of the entries that name no target.
  void copy_untargeted_to(const std::string& target);
  size_t size() const { return entries_.size(); }

  std::set<std::string> gaps;  ///< As `NotChecked::keys` names them.

 private:
  struct Entry {
    std::string target;
    std::string object;
    std::string rule;
    std::string field;
    Severity severity;

    static Entry of(const Finding& finding);
    auto operator<=>(const Entry&) const = default;
  };

  std::multiset<Entry> entries_;
};

}  // namespace schedlint::policy
