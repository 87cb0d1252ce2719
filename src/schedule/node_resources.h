#pragma once

#include <vector>

#include "cluster/overlay.h"

/// NodeResourcesFit and NodeResourcesBalancedAllocation, node by node.
namespace schedlint::schedule {

/// What NodeResourcesFit's filter asks of a node.
struct ResourceFit {
  ResourceFit(const ClusterOverlay& overlay, const Pod& pod);

  bool fits(const Resources& room, const Resources& used) const;
  /// Whether it is left to DynamicResources on a node with this much room.
  bool leaves_to_devices(const Symbol& resource, const Resources& room) const {
    return contains(from_devices, resource) && room.get(resource) == 0;
  }

  Resources wanted;
  std::vector<Symbol> from_devices;  ///< The extended resources that a DeviceClass supplies.
};

/// A pod's requests, without those that the filter does not hold against this node.
Resources requests_counted_on(const ClusterOverlay& overlay, const Pod& pod, NodeId node);

/// NodeResourcesFit's score.
struct AllocationScore {
  AllocationScore(const ClusterOverlay& overlay, const Pod& pod);

  int64_t of(const Resources& room, const NodeLoad& load) const;

  Resources wanted;  ///< With stand-ins for the requests that are absent.
  const ScoringStrategy* strategy = nullptr;
};

/// NodeResourcesBalancedAllocation's score.
struct BalanceScore {
  BalanceScore(const ClusterOverlay& overlay, const Pod& pod);

  int64_t of(const Resources& room, const Resources& used) const;

  Resources wanted;
  const std::vector<Symbol>* resources = nullptr;  ///< Empty for CPU and memory.
  bool is_skipped = false;
  bool scores_the_change = false;
};

/// A score leaves out a resource that the node lacks, and a device that the pod does not ask for.
bool is_scored(const Symbol& resource, const Resources& wanted, const Resources& room);

}  // namespace schedlint::schedule
