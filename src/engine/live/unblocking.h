#pragma once
#include "cluster/overlay.h"
#include "model/insights.h"

namespace schedlint::engine {

/// The fewest pods whose departure would open a node to a Pending pod, whatever their priority.
struct Blockade {
  NodeId node = 0;
  std::vector<PodStatus::Holder> holders;
  bool has_sibling = false;  ///< Of the Pending pod, so that to move it would gain nothing.
};

/// Nothing if no pod is in its way. The overlay is left as it was.
std::optional<Blockade> find_holders(ClusterOverlay& overlay, const Pod& pod);

/// Changes to the pod or the cluster, each of which was seen to give a Pending pod a node. The
/// smallest comes first.
std::vector<std::string> changes_that_place(ClusterOverlay& overlay, const Pod& pod,
                                            const std::optional<Blockade>& blockade);

}  // namespace schedlint::engine
