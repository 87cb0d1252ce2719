#pragma once

#include <optional>
#include <string>
#include <vector>

#include "schedule/filters.h"

namespace schedlint::schedule {

struct Victim {
  Placement placement;
  std::string broken_budget;  ///< `namespace/name` of a disruption budget that forbade it.
};

struct Choice {
  NodeId node = 0;
  std::vector<Victim> victims;
};

/// The node and victims that DefaultPreemption would choose. The overlay is left as it was.
std::optional<Choice> find_preemption(ClusterOverlay& overlay, const Pod& pod, Filters& filters,
                                      NodeSearch& search);

/// Why preemption cannot free a node on which it might have helped, in the scheduler's words.
std::vector<std::string> preemption_obstacles(ClusterOverlay& overlay, const Pod& pod,
                                              Filters& filters, NodeId node);

inline constexpr std::string_view kNoVictims = "No preemption victims found for incoming pod";

}  // namespace schedlint::schedule
