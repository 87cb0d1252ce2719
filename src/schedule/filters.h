#pragma once

#include <array>
#include <optional>

#include "schedule/plugins.h"
#include "schedule/room.h"

namespace schedlint::schedule {

/// Every filter, prepared for one pod. Change the overlay only through it while it lives.
class Filters {
 public:
  Filters(ClusterOverlay& overlay, const Pod& pod);

  /// Why the pod can go nowhere, whatever the nodes; usually empty.
  const std::string& refusal() const { return refusal_; }
  Stage stage() const { return stage_; }
  /// Null without a refusal.
  const Plugin* refuser() const { return refuser_; }
  /// A table, if given, answers for NodeResourcesFit.
  NodeSet feasible(RoomTable* table = nullptr);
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
