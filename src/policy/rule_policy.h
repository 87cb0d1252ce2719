#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/finding.h"
#include "model/manifest.h"
#include "model/run_subjects.h"

namespace schedlint::policy {

/// By rule id. No severity means `off`.
using Severities = std::map<std::string, std::optional<Severity>>;

/// Shell patterns in which `*` also matches `/`. One that matches a folder covers all in it.
struct PathPatterns {
  std::vector<std::string> patterns;
  std::filesystem::path base;  ///< What they are relative to.

  bool covers(const std::filesystem::path& file) const;
  bool operator==(const PathPatterns&) const = default;
};

/// An override applies where all that it states holds.
struct Override {
  std::vector<Symbol> namespaces;
  std::optional<Selector> selector;
  PathPatterns paths;
  Severities severities;
};

struct Waiver {
  std::string rule;
  std::string object;   ///< A shell pattern for `Kind/namespace/name`.
  std::string expires;  ///< Its last day, as `YYYY-MM-DD`; empty for none.
  std::string file;
  Span span;
};

struct RulePolicy {
  Severities severities;
  std::vector<Override> overrides;
  std::vector<Waiver> waivers;
  bool allows_inline_waivers = true;
  std::vector<std::string> unwaivable;  ///< The requirements with `waivable: false`.

  /// For findings on no manifest, which no override or waiver can name. Drops those that are off.
  void set_levels(std::vector<Finding>& findings) const;
  /// The waivers that are not among the `named` of any target.
  std::vector<IdleWaiver> stray_waivers(const std::vector<std::string>& named) const;
};

/// Applies a policy to one run's findings, and remembers which waivers served.
class FindingFilter {
 public:
  FindingFilter(const RulePolicy& policy, const KnownRules& rules, std::string today)
      : policy_(policy), rules_(rules), today_(std::move(today)) {}

  /// Notes which waivers name the manifest, and gives those in it that hide none of its findings.
  /// `fully_judged` says that every rule could run, so that a waiver with no finding is unused.
  std::vector<IdleWaiver> visit(const Manifest& manifest, bool fully_judged,
                                const std::vector<Finding>& findings);
  /// Drops the findings that are waived or off, and gives the others their levels.
  void apply(const Manifest& manifest, std::vector<Finding>& findings);
  /// The policy's waivers that name an object of this run, and served none.
  std::vector<IdleWaiver> unused_waivers() const;
  std::vector<std::string> used_waivers() const { return {used_.begin(), used_.end()}; }
  std::vector<std::string> named_waivers() const { return {named_.begin(), named_.end()}; }
  size_t waived() const { return waived_; }

 private:
  /// The last override that names the rule and covers the manifest, or else the top level.
  const Severities& levels_for(const Manifest& manifest, const std::string& rule) const;
  bool is_waived_by_policy(Finding& finding);

  const RulePolicy& policy_;
  const KnownRules& rules_;
  std::string today_;
  std::set<const Waiver*> reached_;
  std::set<std::string> named_;
  std::set<std::string> used_;
  size_t waived_ = 0;
};

}  // namespace schedlint::policy
