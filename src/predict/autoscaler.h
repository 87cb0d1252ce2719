#pragma once

#include <map>
#include <optional>

#include "predict/stage.h"

namespace schedlint::predict {

/// Adds nodes from the known pools, within their limits.
class Autoscaler {
 public:
  explicit Autoscaler(const Stage& stage) : stage_(&stage) {}

  /// Adds a node that `pod` fits on, if a pool has one. `waiting` such pods want a node.
  std::optional<NodeId> grow(Trial& trial, const PodPtr& pod, int64_t waiting);
  /// The pool that added this node, or null.
  const NodePool* pool_of(NodeId node) const;
  size_t added() const { return added_.size(); }

 private:
  struct Use {
    int64_t nodes = 0;
    ResourceList resources;
  };

  Use& use_of(const NodePool& pool);

  const Stage* stage_;
  std::map<const NodePool*, Use> use_;
  std::map<NodeId, const NodePool*> added_;
};

}  // namespace schedlint::predict
