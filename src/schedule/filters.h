#pragma once

#include <array>
#include <optional>

#include "schedule/plugins.h"

namespace schedlint::schedule {

/// Like kube-scheduler on a large cluster, a cycle stops looking once it has enough feasible nodes,
/// and the next goes on from there.
struct NodeSearch {
  int64_t enough = 100;  ///< The least that `percentageOfNodesToScore` allows.
  NodeId next = 0;
  NodeId next_to_preempt = 0;
  /// The nodes on which a pod with this spec could preempt only by breaking a budget. Pods that are
  /// no better off need not look for a harmless choice there again.
  std::shared_ptr<const PodSpec> breaks_budgets;
  NodeSet breaks_budgets_on;
};

/// Every filter, prepared for one pod. Change the overlay only through it while it lives.
class Filters {
 public:
  Filters(ClusterOverlay& overlay, const Pod& pod);

  /// Why the pod can go nowhere, whatever the nodes; usually empty.
  const std::string& refusal() const { return refusal_; }
  Stage stage() const { return stage_; }
  /// Null without a refusal.
  const Plugin* refuser() const { return refuser_; }
  NodeSet feasible() { return feasible_among(candidates_); }
  NodeSet feasible_among(NodeSet nodes);
  /// Includes all nodes that are feasible, or that preemption could make so.
  NodeSet within_reach() const;
  /// All feasible nodes, or at least enough of them.
  NodeSet search(NodeSearch& search) { return this->search(search, candidates_); }
  NodeSet search(NodeSearch& search, NodeSet among);
  bool passes(NodeId node);
  /// The first failing plugin's answer; nothing for a feasible node.
  std::optional<Rejection> rejection(NodeId node);
  /// Applies a single plugin.
  void narrow(const Plugin& plugin, NodeSet& nodes) const;

  void remove(Placement placement);
  void put_back(Placement placement);

 private:
  const Filter* first_failing(NodeId node) const;
  std::optional<Rejection> rejection_with_nominees(NodeId node);
  void account(Placement placement, int64_t change);
  void look_for_errors();

  ClusterOverlay& overlay_;
  const Pod& pod_;
  const SchedulerProfile& profile_;
  std::array<std::unique_ptr<Filter>, kPlugins.size()> filters_;
  std::string refusal_;
  Stage stage_ = Stage::PreFilter;
  const Plugin* refuser_ = nullptr;
  NodeSet candidates_;
  /// Waiting pods that were promised a node, and that this pod must leave room for.
  std::vector<Placement> nominees_;
};

}  // namespace schedlint::schedule
