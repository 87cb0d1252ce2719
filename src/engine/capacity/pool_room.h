#pragma once

#include "model/plan.h"
#include "predict/apply/applied_state.h"

namespace schedlint::engine {

/// By the settings, or else by the node's labels. Empty if neither tells.
std::string pool_of(const predict::AppliedState& state, const Node& node);

/// Over the nodes that are open to new pods, without those in `left_out`.
std::vector<PoolRoom> room_by_pool(const predict::AppliedState& state,
                                   const ClusterOverlay& overlay, const NodeSet& left_out = {});

}  // namespace schedlint::engine
