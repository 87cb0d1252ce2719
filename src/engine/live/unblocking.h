#pragma once

#include "engine/live/holders.h"

namespace schedlint::engine {

/// Changes to the pod or the cluster, each of which was seen to give a Pending pod a node. The
/// smallest comes first.
std::vector<std::string> changes_that_place(ClusterOverlay& overlay, const Pod& pod,
                                            const std::optional<Blockade>& blockade);

}  // namespace schedlint::engine
