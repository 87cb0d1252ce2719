#pragma once

#include <map>
#include <set>

#include "engine/engine.h"
#include "read/operators/custom_kind.h"

namespace schedlint::engine {

/// Tries the rules' remedies on the files' text, and judges the result again.
class FixSearch {
 public:
  /// `assessment` is that of the release, with nothing left out. `thorough` lifts the budget, which
  /// keeps a run that only reports from growing much slower.
  FixSearch(const Cluster& cluster, const Deploy& deploy, const ClusterSettings& settings,
            Options options, const CustomKinds& custom_kinds, const Assessment& assessment,
            bool thorough);

  /// Gives a fix to each error, `next-rollout-deadlock` and failure of a custom resource that has
  /// one.
  void add_fixes(Assessment& assessment);

 private:
  struct Attempt {
    std::string document;
    std::vector<std::string> titles;
    std::vector<Change> changes;
    Intent intent = Intent::Kept;
    std::string rival;  ///< The title of an edit that is as good as one of these.
  };

  /// Looks for each object's fix with that object alone, and then judges the release once with all
  /// of them. Gives those that hold there. Where there are too many to try in turn, that settles
  /// the others too.
  std::map<const Finding*, std::optional<Fix>> search_together(const Assessment& assessment);
  std::optional<Attempt> search_for(const Finding& finding);
  std::optional<Attempt> search(const Attempt& so_far, const Finding& finding);
  std::optional<Attempt> follow(Attempt attempt, const Remedy& remedy, const Finding& finding);
  std::optional<Manifest> reread(const std::string& document) const;
  /// `alone` leaves out the other workloads.
  Assessment judge(const Manifest& edited, bool alone);
  int64_t cost_of_judging() const;
  bool is_cured(const Assessment& assessment) const;
  Fix to_fix(const Attempt& attempt) const;

  const Cluster& cluster_;
  const Deploy& deploy_;
  const ClusterSettings& settings_;
  Options options_;
  const CustomKinds& custom_kinds_;
  std::set<std::pair<ObjectId, std::string>> earlier_errors_;  ///< Object and rule.
  int64_t budget_;
  // Of the finding at hand.
  const Finding* wanted_ = nullptr;
  const Manifest* manifest_ = nullptr;
  int attempts_left_ = 0;
  bool is_tried_alone_ = false;
};

}  // namespace schedlint::engine
