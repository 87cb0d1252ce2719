#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/finding.h"
#include "policy/config.h"
#include "webhook/cache.h"
#include "webhook/catch_up.h"
#include "webhook/review.h"

namespace schedlint::webhook {

/// What a request comes to, whatever the mode.
struct Ruling {
  /// Why the cluster had no part in it, in a word that serves as a metric label.
  struct Gap {
    std::string_view reason;
    std::string message;
  };

  bool exempt = false;
  std::vector<Finding> findings;  ///< An error is a ground for denial.
  std::optional<Gap> gap;
  /// Of the policy's guardrails. They stand whatever the namespace's mode, the owner or the budget.
  std::vector<Finding> breaches;
  std::set<Collection> rests_on;  ///< Of the cluster; only where there is an error.
};

struct Basis {
  const Generation& generation;
  const policy::Config& config;
  bool is_fresh = true;
  std::function<bool()> out_of_time = [] { return false; };
  /// A basis that holds every change to the collections from before the request, or else is not
  /// fresh. This one must no longer be read. It asks the API server, so it is kept for a denial.
  /// Unset for a snapshot.
  std::function<Basis(const std::set<Collection>&)> catch_up;
};

/// Never throws: a failure of its own is a gap.
Ruling judge(const Review& review, const Basis& basis);

}  // namespace schedlint::webhook
