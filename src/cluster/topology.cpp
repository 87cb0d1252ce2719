#include "cluster/topology.h"

#include "model/collections.h"

namespace schedlint {

void Topology::add(NodeId node, const Symbol& value) {
  const DomainId* existing = by_value_.find(value);
  const bool is_new = existing == nullptr;
  auto id = is_new ? static_cast<DomainId>(domains_.size()) : *existing;
  if (is_new && free_.empty()) {
    domains_.emplace_back();
  } else if (is_new) {
    id = free_.back();
    free_.pop_back();
  }
  if (is_new) by_value_.edit(value) = id;
  Domain& domain = domains_.edit(id);
  domain.value = value;
  domain.nodes.insert(node);
  if (node >= domain_of_.size()) domain_of_.resize(node + 1, kNone);
  domain_of_[node] = id;
  labelled_.insert(node);
}

void Topology::remove(NodeId node) {
  const DomainId id = std::exchange(domain_of_[node], kNone);
  labelled_.erase(node);
  Domain& domain = domains_.edit(id);
  domain.nodes.erase(node);
  if (!domain.nodes.empty()) return;
  by_value_.erase(domain.value);
  domain = {};
  free_.push_back(id);
}

const NodeSet& Topology::nodes_with(const Symbol& value) const {
  static const NodeSet kNoNodes;
  const DomainId* found = by_value_.find(value);
  return found != nullptr ? domains_[*found].nodes : kNoNodes;
}

NodeSet Topology::around(const NodeSet& nodes) const {
  NodeSet near;
  for (const NodeId node : nodes) {
    if (labelled_.contains(node) && !near.contains(node)) near |= domains_[domain_of(node)].nodes;
  }
  return near;
}

std::vector<Symbol> Topology::values_on(const NodeSet& nodes) const {
  // Of a few zones, each is quicker to ask than all the nodes.
  constexpr size_t kFewDomains = 16;
  std::vector<Symbol> values;
  if (domains_.size() <= kFewDomains) {
    for (const Domain& domain : domains_) {
      if (domain.nodes.meets(nodes)) values.push_back(domain.value);
    }
    std::ranges::sort(values);
    return values;
  }
  std::vector<bool> is_seen(domains_.size());
  for (const NodeId node : nodes& labelled_) {
    const DomainId id = domain_of(node);
    if (!is_seen[id]) values.push_back(domains_[id].value);
    is_seen[id] = true;
  }
  std::ranges::sort(values);
  return values;
}

NodeSet DomainCounts::nodes_above(int64_t most) const {
  if (most < 0) return topology_->labelled().where([&](NodeId node) { return at(node) > most; });
  NodeSet nodes;
  const bool is_by_node = topology_->is_by_node();
  for (const NodeId node : touched_) {
    const Topology::DomainId id = topology_->domain_of(node);
    if (counts_[id] <= most) continue;
    if (is_by_node) {
      nodes.insert(node);
    } else {
      nodes |= topology_->domains()[id].nodes;
    }
  }
  return nodes;
}

}  // namespace schedlint
