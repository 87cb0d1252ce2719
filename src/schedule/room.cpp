#include "schedule/room.h"

#include <span>

namespace schedlint::schedule {

void RoomTable::narrow(const ClusterOverlay& overlay, const Pod& pod, NodeSet& nodes) {
  ResourceFit fit(overlay, pod);
  AllocationScore allocation(overlay, pod);
  BalanceScore balance(overlay, pod);
  // Each profile has a strategy of its own, so a change of weights is noticed too.
  if (fit_ != fit || allocation_ != allocation || balance_ != balance ||
      node_edits_seen_ != overlay.node_edits()) {
    known_ = {};
    fit_ = std::move(fit);
    allocation_ = std::move(allocation);
    balance_ = std::move(balance);
    node_edits_seen_ = overlay.node_edits();
  }
  for (const NodeId changed : std::span(overlay.changed_loads()).subspan(changes_seen_))
    known_.erase(changed);
  changes_seen_ = overlay.changed_loads().size();

  const NodeIndex& index = overlay.nodes();
  const SchedulerProfile& profile = overlay.profile_for(pod);
  const bool filters = profile.runs(PluginId::NodeResourcesFit);
  const int64_t allocation_weight = profile.weight(PluginId::NodeResourcesFit);
  const int64_t balance_weight =
      balance_.is_skipped ? 0 : profile.weight(PluginId::BalancedAllocation);
  scores_.resize(index.id_limit());
  NodeSet fresh = nodes - known_;
  known_ |= fresh;
  fitting_ -= fresh;
  fresh.keep_if([&](NodeId node) {
    const Resources& room = index.allocatable(node);
    const NodeLoad& load = overlay.load(node);
    if (filters && !fit_.fits(room, load.requested)) return false;
    scores_[node] = static_cast<int32_t>(allocation_weight * allocation_.of(room, load) +
                                         balance_weight * balance_.of(room, load.requested));
    return true;
  });
  fitting_ |= fresh;
  nodes &= fitting_;
}

}  // namespace schedlint::schedule
