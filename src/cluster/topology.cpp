#include "cluster/topology.h"

#include "model/collections.h"

namespace schedlint {

void Topology::add(NodeId node, const Symbol& value) {
  const auto [entry, is_new] = by_value_.try_emplace(value, static_cast<DomainId>(domains_.size()));
  if (is_new && free_.empty()) {
    domains_.emplace_back();
  } else if (is_new) {
    entry->second = free_.back();
    free_.pop_back();
  }
  domains_[entry->second].value = value;
  domains_[entry->second].nodes.insert(node);
  if (node >= domain_of_.size()) domain_of_.resize(node + 1, kNone);
  domain_of_[node] = entry->second;
  labelled_.insert(node);
}

void Topology::remove(NodeId node) {
  const DomainId id = std::exchange(domain_of_[node], kNone);
  labelled_.erase(node);
  Domain& domain = domains_[id];
  domain.nodes.erase(node);
  if (!domain.nodes.empty()) return;
  by_value_.erase(domain.value);
  domain = {};
  free_.push_back(id);
}

const NodeSet& Topology::nodes_with(const Symbol& value) const {
  static const NodeSet kNoNodes;
  const auto found = by_value_.find(value);
  return found != by_value_.end() ? domains_[found->second].nodes : kNoNodes;
}

NodeSet Topology::around(const NodeSet& nodes) const {
  NodeSet near;
  for (const NodeId node : nodes) {
    if (labelled_.contains(node) && !near.contains(node)) near |= domains_[domain_of(node)].nodes;
  }
  return near;
}

std::vector<Symbol> Topology::values_on(const NodeSet& nodes) const {
  std::vector<DomainId> ids;
  for (const NodeId node : nodes& labelled_) ids.push_back(domain_of(node));
  sort_unique(ids);
  std::vector<Symbol> values;
  values.reserve(ids.size());
  for (const DomainId id : ids) values.push_back(domains_[id].value);
  std::ranges::sort(values);
  return values;
}

NodeSet DomainCounts::counted_nodes() const {
  NodeSet nodes;
  for (size_t domain = 0; domain < counts_.size(); ++domain) {
    if (counts_[domain] > 0) nodes |= topology_->domains()[domain].nodes;
  }
  return nodes;
}

}  // namespace schedlint
