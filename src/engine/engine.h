#pragma once

#include <functional>

#include "cluster/cluster.h"
#include "model/assessment.h"
#include "model/cluster_settings.h"
#include "model/manifest.h"
#include "policy/rule_policy.h"

namespace schedlint::engine {

struct Options {
  bool each = false;        ///< Judge every workload alone, not as one apply.
  bool explain = false;     ///< Also give every node's opinion of each workload's next pod.
  bool looks_ahead = true;  ///< To the next rollout, and to an autoscaler's maximum.
  bool wants_notes = true;  ///< Otherwise work that can only lead to a note may be left out.
  bool counts_headroom = false;
  bool maps_nodes = false;
  bool gives_standings = false;
  bool checks_changes =
      false;  ///< What changed nodes, pools, classes and limits do to running workloads.
  /// The most that judge at once, with `each`. The output does not depend on it.
  unsigned threads = 1;
  const policy::RulePolicy* policy = nullptr;
  std::string today;  ///< `YYYY-MM-DD`, for waivers that expire.
  /// For the list of what was not checked, should the cluster have no nodes.
  std::string_view why_no_cluster =
      "no snapshot with nodes was read, so only the rules that need none ran";
  /// Called for each pod and each proof, on any of the threads. A caller with a clock may throw
  /// from it.
  std::function<void()> checkpoint;
  /// If set, the other manifests are applied but not judged.
  std::function<bool(const Manifest&)> only;

  /// For a run that is only compared with, and so needs none of what a report adds.
  Options without_details() const;
  const policy::RulePolicy& rule_policy() const;
  policy::FindingFilter finding_filter() const;
};

/// Judges one deploy. Every `Question` comes down to one or more calls of this.
Assessment assess(const Cluster& cluster, const Deploy& deploy, const ClusterSettings& settings,
                  const Options& options = {});

/// Only the findings that no waiver, mode or budget may skip. It places no pod.
std::vector<Finding> check_guardrails(const Cluster& cluster, const Manifest& manifest,
                                      const ClusterSettings& settings);

/// Only the findings that `Options::checks_changes` adds.
Assessment check_changes(const Cluster& cluster, const Deploy& deploy,
                         const ClusterSettings& settings, const Options& options);

/// The findings on a run's own inputs, with the policy's severities.
using RunInput = std::variant<SnapshotAge, IdleWaiver, UnreadValue, UnmatchedPatch, UnpassedValues>;
std::vector<Finding> check_input(const RunInput& input, const policy::RulePolicy& policy);

/// Such as "EKS"; empty unless the snapshot or the settings leave no doubt.
std::string platform_name(const Cluster& cluster, const ClusterSettings& settings);

/// The live Helm release that a release of one chart upgrades; empty if the cluster shows none.
std::string upgraded_release(const Cluster& cluster, const Deploy& deploy);

const KnownRules& known_rules();

}  // namespace schedlint::engine
