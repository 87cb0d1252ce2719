#pragma once

#include <optional>
#include <vector>

#include "model/selector.h"
#include "model/taint.h"

namespace schedlint {

/// What might be done to a cluster's nodes.
struct NodeChange {
  std::vector<Selector> without;     ///< Nodes that match any of them go.
  bool leaves_node_objects = false;  ///< Those nodes are cordoned and drained, but not deleted.
  Selector edited;
  std::vector<Taint> added_taints;
  std::vector<Toleration> removed_taints;  ///< Those that these would tolerate.
  Labels added_labels;
  std::vector<Symbol> removed_labels;

  bool edits_nodes() const {
    return !added_taints.empty() || !removed_taints.empty() || !added_labels.empty() ||
           !removed_labels.empty();
  }
  bool empty() const { return without.empty() && !edits_nodes(); }
};

}  // namespace schedlint
