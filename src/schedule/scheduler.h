#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/assessment.h"
#include "schedule/filters.h"
#include "schedule/preemption.h"

/// One scheduling cycle. Each call leaves the overlay as it found it.
namespace schedlint::schedule {

/// The best node that the search finds, with a tie going to the first by name. It preempts only if
/// no node is feasible.
std::optional<Choice> choose_node(ClusterOverlay& overlay, const Pod& pod, NodeSearch& search);

/// The FailedScheduling message for a pod that gets no node. Empty if it is never tried.
std::string failure_message(ClusterOverlay& overlay, const Pod& pod);

/// Every node's reasons or scores, by name.
std::vector<NodeOpinion> survey_nodes(ClusterOverlay& overlay, const Pod& pod);

}  // namespace schedlint::schedule
