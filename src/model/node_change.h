#pragma once

#include <array>
#include <optional>
#include <vector>

#include "model/selector.h"
#include "model/taint.h"

namespace schedlint {

/// What has become of nodes that go.
enum class NodeState : uint8_t {
  Deleted,
  Drained,      ///< Cordoned, with its pods evicted as disruption budgets allow.
  Unreachable,  ///< Its kubelet is silent, so its deleted pods stay Terminating.
};
inline constexpr std::array<std::string_view, 3> kNodeStateNames{"deleted", "drained",
                                                                 "unreachable"};
inline std::string_view name_of(NodeState state) {
  return kNodeStateNames.at(static_cast<size_t>(state));
}

/// What might be done to a cluster's nodes.
struct NodeChange {
  /// Copies of existing nodes.
  struct Addition {
    Selector like;
    std::optional<int64_t> count;  ///< Unset asks how many are needed.
  };
  static constexpr int64_t kMostAdded = 1000;

  std::vector<Selector> without;  ///< Nodes that match any of them go.
  /// The states in which to try the nodes that go. Sorted, and never empty.
  std::vector<NodeState> states{NodeState::Deleted, NodeState::Drained, NodeState::Unreachable};
  std::optional<Selector> replaced;  ///< One at a time, each by a new node just like it.
  bool surges = true;                ///< The new node joins before the old one is drained.
  std::vector<Addition> additions;
  Selector edited;
  std::vector<Taint> added_taints;
  std::vector<Toleration> removed_taints;  ///< Those that these would tolerate.
  Labels added_labels;
  std::vector<Symbol> removed_labels;

  bool edits_nodes() const {
    return !added_taints.empty() || !removed_taints.empty() || !added_labels.empty() ||
           !removed_labels.empty();
  }
  /// Whether it does more than add nodes.
  bool may_harm() const { return !without.empty() || replaced || edits_nodes(); }
  bool empty() const { return !may_harm() && additions.empty(); }
};

}  // namespace schedlint
