#pragma once

#include <vector>

#include "cluster/overlay.h"

namespace schedlint::schedule {

inline constexpr int64_t kBestScore = 100;

/// The nodes to score, in both forms.
struct Feasible {
  NodeSet set;
  std::vector<NodeId> ids;
};

/// Rounded down. Neither number may be negative.
inline int64_t percent(int64_t part, int64_t whole) {
  // Below this size a double's quotient rounds down to the same number, and is far quicker.
  constexpr int64_t kExactInDouble = int64_t{1} << 44;
  return whole < kExactInDouble ? static_cast<int64_t>(static_cast<double>(part * kBestScore) /
                                                       static_cast<double>(whole))
                                : part * kBestScore / whole;
}

/// From 0 to 100 for each node given. Empty where the plugin skips the pod.
using Scores = std::vector<int64_t>;
using Score = Scores(const ClusterOverlay& overlay, const Pod& pod, const Feasible& nodes);

Score score_taint_toleration;
Score score_node_affinity;
Score score_node_resources_fit;
Score score_balanced_allocation;
Score score_pod_topology_spread;
Score score_inter_pod_affinity;
Score score_image_locality;
Score score_volume_binding;
Score score_dynamic_resources;

/// A score leaves out a resource that the node lacks, and a device that the pod does not ask for.
bool is_scored(const Symbol& resource, const Resources& wanted, const Resources& room);

/// Scales so that the highest becomes 100.
inline void scale_to_best(Scores& scores) {
  const int64_t highest = std::ranges::max(scores);
  if (highest == 0) return;
  for (int64_t& score : scores) score = percent(score, highest);
}

inline void add_where(Scores& scores, const std::vector<NodeId>& nodes, const NodeSet& members,
                      int64_t amount) {
  for (size_t at = 0; at < nodes.size(); ++at)
    scores[at] += members.contains(nodes[at]) ? amount : 0;
}

}  // namespace schedlint::schedule
