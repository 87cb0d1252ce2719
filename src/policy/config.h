#pragma once

#include <chrono>
#include <vector>

#include "model/cluster_settings.h"
#include "policy/rule_policy.h"
#include "policy/target.h"
#include "read/operators/custom_kind.h"
#include "read/syntax/source_text.h"

namespace schedlint::policy {

struct WebhookSettings {
  /// Users and groups whose requests are never denied.
  std::vector<std::string> break_glass_users;
  std::vector<std::string> break_glass_groups;
  /// For so long, a node that has vanished counts as able to return.
  std::chrono::seconds node_grace = std::chrono::hours(24);
  /// Users beside those of data/scalers.json whose changes of a count are never judged.
  std::vector<std::string> scalers;
  /// Built-in custom kinds that may be denied, as `Kind` or `*`. The others only get warnings.
  std::vector<std::string> enforced_kinds;
};

/// The content of `.schedlint.yaml`.
struct Config {
  ClusterSettings cluster_settings;
  WebhookSettings webhook;
  RulePolicy rules;
  PathPatterns excluded;
  CustomKinds custom_kinds;
  Target unnamed;  ///< The top level's `paths` and `snapshot`.
  std::vector<Target> targets;
  std::vector<ClusterEntry> clusters;
  std::vector<LocalSource> sources;
  std::string baseline;
  std::optional<int32_t> max_snapshot_age_days;

  /// With the unnamed one first, if it has paths.
  std::vector<Target> all_targets() const;
  /// The entries of `namespaces` and the like that no namespace can match, such as `^team-.*`.
  std::vector<std::string> idle_namespace_patterns() const;
  /// The snapshots, values and baseline that it names.
  std::vector<std::string> side_files() const;
};

/// After an error the result is only a part of what was meant, and must not be judged by.
Config read_config(const read::SourceText& text, const KnownRules& known_rules,
                   std::vector<InputError>& errors);

}  // namespace schedlint::policy
