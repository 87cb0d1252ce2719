#pragma once

#include <optional>
#include <vector>

#include "model/field_digests.h"
#include "model/meta.h"
#include "model/resources.h"
#include "model/taint.h"

namespace schedlint {

/// One name of an image that a node has pulled.
struct NodeImage {
  FoldedDigest name;
  int64_t size = 0;  ///< In bytes.
};

struct Node {
  static constexpr Kind kKind = Kind::Node;
  Meta meta;
  std::vector<Taint> taints;
  bool lists_taints = false;  ///< `taints` was written, perhaps empty.
  bool cordoned = false;
  Resources allocatable;
  std::vector<Symbol> declared_features;
  std::vector<Symbol> unhealthy_devices;  ///< Those that it lists with a count of 0.
  std::vector<NodeImage> images;          ///< Sorted by name.
};

/// Nodes that an autoscaler can add: a Karpenter NodePool, or a group declared in the settings.
struct NodePool {
  static constexpr Kind kKind = Kind::NodePool;
  Meta meta;
  std::vector<Requirement> requirements;
  size_t label_count = 0;  ///< So many of the requirements, at their start, stand for labels.
  /// Marks the nodes that it already has. Empty if they cannot be told.
  Labels member_labels;
  std::vector<Taint> taints;
  std::vector<Taint> startup_taints;
  std::optional<ResourceList> allocatable;  ///< Unset where the cloud chooses the size.
  ResourceList limits;                      ///< On all its nodes together.
  ResourceList used;
  std::optional<int64_t> max_nodes;
  /// Karpenter checks `limits.nodes` only between batches, so one batch can pass it.
  bool may_pass_max_nodes = false;
  bool is_karpenter = false;      ///< It is a NodePool object, and not a group from the settings.
  Symbol node_class_group;        ///< Tells Karpenter's providers apart.
  SymbolMap<int64_t> min_values;  ///< By label key.
  int32_t weight = 0;
  bool is_static = false;
  bool ready = true;
  /// Stands for an autoscaler whose pools are not known: its nodes may carry any label.
  bool unknown = false;
};

}  // namespace schedlint
