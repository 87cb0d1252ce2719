#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cluster/overlay.h"
#include "schedule/obstacle.h"

namespace schedlint::schedule {

/// Why a node is refused, in the scheduler's words.
struct Rejection {
  std::vector<std::string> reasons;
  bool preemption_may_help = false;
};

/// One plugin's view of one pod, worked out once ahead of the node loop.
class Filter {
 public:
  virtual ~Filter() = default;

  virtual bool passes(NodeId node) const = 0;
  /// For a node that does not pass.
  virtual Rejection rejection(NodeId node) const = 0;
  virtual void narrow(NodeSet& nodes) const {
    nodes.keep_if([this](NodeId node) { return passes(node); });
  }
  /// Drops nodes that no preemption could open. It may keep some, and must be quick.
  virtual void narrow_for_good(NodeSet& /*nodes*/) const {}

  /// An error on any of the nodes that reach this filter ends the pod's attempt. Usually empty.
  virtual std::string error_on(const NodeSet& /*nodes*/) const { return {}; }
  /// Told when the overlay gains (+1) or loses (-1) a pod, for filters that keep counts.
  virtual void account(Placement /*placement*/, int64_t /*change*/) {}
};

/// A filter whose answer no pod can change.
class FixedFilter final : public Filter {
 public:
  FixedFilter(NodeSet passing, std::function<std::string(NodeId)> reason)
      : passing_(std::move(passing)), reason_(std::move(reason)) {}
  FixedFilter(NodeSet passing, const char* reason)
      : FixedFilter(std::move(passing), [reason](NodeId) { return reason; }) {}

  bool passes(NodeId node) const override { return passing_.contains(node); }
  Rejection rejection(NodeId node) const override { return {{reason_(node)}}; }
  void narrow(NodeSet& nodes) const override { nodes &= passing_; }
  void narrow_for_good(NodeSet& nodes) const override { narrow(nodes); }

 private:
  NodeSet passing_;
  std::function<std::string(NodeId)> reason_;
};

/// Where a pod is turned away from all nodes at once. Each stage has its own words.
enum class Stage : uint8_t { PreFilter, PreEnqueue, Error };

/// What a plugin makes of a pod before any node is looked at. All empty: it has no objection.
struct Prepared {
  std::unique_ptr<Filter> filter;
  std::string refusal;                ///< The pod can go nowhere.
  std::optional<NodeSet> only_nodes;  ///< No other node is even filtered.
  Stage stage = Stage::PreFilter;     ///< Of the refusal.
};

/// All that the scheduler, the prediction and the proofs need to know of one filter plugin. Only
/// `prepare` and `explain` must be set.
struct Plugin {
  Prepared (*prepare)(const ClusterOverlay& overlay, const Pod& pod);
  /// Why it refuses all of `nodes`.
  Cause (*explain)(const ClusterOverlay& overlay, const Pod& pod, const NodeSet& nodes);
  /// Where several filters refuse nodes, they are applied from the lowest rank up, and the one that
  /// leaves none takes the blame. What lasts ranks low, so a full cluster is named only if nothing
  /// else is in the way.
  int blame_rank;
  /// Whether it could make `incoming` preempt `other`. Room is not asked about here.
  bool (*may_conflict)(const Catalog& objects, const Pod& incoming, const Pod& other) = nullptr;
  /// Called when a pod gets a node, and when it leaves one, for objects that change with that.
  void (*reserve)(ClusterOverlay& overlay, Placement placement) = nullptr;
  void (*unreserve)(ClusterOverlay& overlay, Placement placement) = nullptr;
};

template <typename Sort>
Cause always(const ClusterOverlay& /*overlay*/, const Pod& /*pod*/, const NodeSet& /*nodes*/) {
  return Sort();
}

}  // namespace schedlint::schedule
