#pragma once

#include <optional>

#include <vector>

#include "cluster/node_set.h"
#include "cluster/shared_containers.h"
#include "model/symbol.h"

namespace schedlint {

/// The nodes under each value of one label key.
class Topology {
 public:
  using DomainId = uint32_t;
  static constexpr DomainId kNone = ~DomainId{0};

  struct Domain {
    Symbol value;
    NodeSet nodes;  ///< Empty in a slot that waits for reuse.
  };

  void add(NodeId node, const Symbol& value);
  void remove(NodeId node);

  DomainId domain_of(NodeId node) const {
    return node < domain_of_.size() ? domain_of_[node] : kNone;
  }
  const ChunkedVector<Domain>& domains() const { return domains_; }
  bool is_in_use(DomainId domain) const { return free_.empty() || !domains_[domain].nodes.empty(); }
  /// Whether each node is a domain of its own, as with a hostname.
  bool is_by_node() const {
    return labelled_.count() == static_cast<int64_t>(domains_.size() - free_.size());
  }
  const NodeSet& labelled() const { return labelled_; }
  const NodeSet& nodes_with(const Symbol& value) const;
  /// Every node that shares a domain with one of `nodes`.
  NodeSet around(const NodeSet& nodes) const;
  /// The values that `nodes` have, sorted.
  std::vector<Symbol> values_on(const NodeSet& nodes) const;

 private:
  std::vector<DomainId> domain_of_;
  ChunkedVector<Domain> domains_;
  std::vector<DomainId> free_;
  ShardedMap<DomainId> by_value_;
  NodeSet labelled_;
};

/// A number for each domain of a topology. A node outside every domain adds and reads nothing.
class DomainCounts {
 public:
  explicit DomainCounts(const Topology& topology)
      : topology_(&topology), counts_(topology.domains().size()) {}

  const Topology& topology() const { return *topology_; }
  bool add(NodeId node, int64_t amount) {
    const Topology::DomainId domain = topology_->domain_of(node);
    if (domain == Topology::kNone) return false;
    if (counts_[domain] == 0) touched_.push_back(node);
    counts_[domain] += amount;
    return true;
  }
  int64_t at(NodeId node) const {
    const Topology::DomainId domain = topology_->domain_of(node);
    return domain != Topology::kNone ? counts_[domain] : 0;
  }
  /// The nodes whose domain has a count above `most`.
  NodeSet nodes_above(int64_t most) const;
  const std::vector<int64_t>& by_domain() const { return counts_; }

 private:
  const Topology* topology_;
  std::vector<int64_t> counts_;
  std::vector<NodeId>
      touched_;  ///< A node of each domain that is not 0, and perhaps of some twice.
};

}  // namespace schedlint
