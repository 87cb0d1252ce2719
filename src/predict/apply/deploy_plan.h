#pragma once

#include "cluster/cluster.h"
#include "model/manifest.h"

namespace schedlint::predict {

/// The order in which a deploy tool applies a release, and what it deletes.
class DeployPlan {
 public:
  DeployPlan(const Cluster& cluster, const Deploy& deploy);

  DeployStage stage_of(const Manifest& manifest) const;
  /// Whether `object` is applied after `workload`. It may be null.
  bool comes_after(const Manifest* object, const Manifest& workload) const;
  /// Whether the tool waits for the workload before it goes on to the next stage.
  bool is_awaited(const Manifest& workload) const;
  /// Whether `object` is not applied until the workload has run. It may be null.
  bool is_held_back(const Manifest* object, const Manifest& workload) const;

  /// Whether this deploy leaves the manifest out: it is for a test, say, or only for an install.
  bool skips(const Manifest& manifest) const;

  /// For a live object: whether the files lack it, and may belong to its release.
  bool may_prune(const Meta& live) const;
  /// Whether it is of a Helm release that the files hold in full, and they lack it.
  bool prunes(const Meta& live) const;
  std::vector<const Workload*> pruned_workloads() const;
  /// The one live Helm release that the files upgrade; empty if they show none, or several.
  Symbol upgraded_release() const;

 private:
  const Cluster& cluster_;
  const Deploy& deploy_;
  std::set<ObjectId> ids_;  ///< Left empty where no release is named.
  std::set<Symbol> namespaces_;
  std::set<size_t> upgrades_;  ///< By `DeployMarks::release`, as is the next.
  std::set<size_t> for_argo_;
  std::set<Symbol> releases_;            ///< All that the files may belong to.
  std::set<Symbol> live_helm_releases_;  ///< Those that hold a namesake of a chart's workload.
};

}  // namespace schedlint::predict
