#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "cluster/image_index.h"
#include "cluster/topology.h"
#include "model/node.h"

namespace schedlint {

/// The nodes, with a bitset for each label and taint. A name keeps its id while pods refer to it,
/// even when there is no such node. A copy shares all that it does not change.
class NodeIndex {
 public:
  NodeId reserve(const Symbol& name);
  NodeId put(std::shared_ptr<const Node> node);
  /// Removes the node and keeps its id.
  void clear(NodeId id);
  /// Frees the id of a name that has no node.
  void release(NodeId id);

  std::optional<NodeId> reserved(const Symbol& name) const;
  std::optional<NodeId> find(const Symbol& name) const;
  const Node& operator[](NodeId id) const { return *slots_[id].node; }
  const Symbol& name(NodeId id) const { return slots_[id].name; }
  const Resources& allocatable(NodeId id) const { return allocatable_[id]; }
  size_t id_limit() const { return slots_.size(); }

  const NodeSet& all() const { return all_; }
  const NodeSet& cordoned() const { return cordoned_; }
  const std::map<Taint, NodeSet>& taints() const { return *taints_; }
  /// Those with a taint that keeps pods off, and those with one that only asks them to keep off.
  const NodeSet& blocked() const { return blocked_; }
  const NodeSet& discouraged() const { return discouraged_; }
  const Topology& topology(const Symbol& key) const;
  const ImageIndex& images() const { return images_; }
  NodeSet matching(const Requirement& requirement) const;
  NodeSet matching(const std::vector<Requirement>& requirements) const;

  /// Those that match a pattern such as `karpenter.sh/*`, sorted.
  std::vector<Symbol> label_keys(std::string_view pattern = "*") const;
  std::vector<NodeId> by_name(const NodeSet& nodes) const;

 private:
  struct Slot {
    Symbol name;
    std::shared_ptr<const Node> node;
  };

  ChunkedVector<Slot> slots_;
  ChunkedVector<Resources> allocatable_;
  std::vector<NodeId> free_;
  ShardedMap<NodeId> ids_;

  NodeSet all_;
  NodeSet cordoned_;
  NodeSet blocked_;
  NodeSet discouraged_;
  CopyOnWrite<std::set<Symbol, std::less<>>> keys_;
  ShardedMap<CopyOnWrite<Topology>> topologies_;
  CopyOnWrite<std::map<Taint, NodeSet>> taints_;
  ImageIndex images_;
};

}  // namespace schedlint
