#include "cluster/node_index.h"

#include "model/text.h"

namespace schedlint {

NodeId NodeIndex::reserve(const Symbol& name) {
  if (const NodeId* existing = ids_.find(name)) return *existing;
  auto id = static_cast<NodeId>(slots_.size());
  if (free_.empty()) {
    slots_.emplace_back();
    allocatable_.emplace_back();
  } else {
    id = free_.back();
    free_.pop_back();
  }
  ids_.edit(name) = id;
  slots_.edit(id).name = name;

  return id;
}

NodeId NodeIndex::put(std::shared_ptr<const Node> node) {
  const NodeId id = reserve(Symbol(node->meta.name));
  clear(id);
  all_.insert(id);
  if (node->cordoned) cordoned_.insert(id);
  for (const auto& [key, value] : node->meta.labels) {
    Topology& values = topologies_.edit(key).edit();
    if (values.domains().size() == 0) keys_.edit().insert(key);
    values.add(id, value);
  }
  for (const Taint& taint : node->taints) {
    taints_.edit()[taint].insert(id);
    (taint.blocks_scheduling() ? blocked_ : discouraged_).insert(id);
  }
  for (const NodeImage& image : node->images) images_.count(image, 1);
  allocatable_.edit(id) = node->allocatable;
  slots_.edit(id).node = std::move(node);
  return id;
}

void NodeIndex::clear(NodeId id) {
  const std::shared_ptr<const Node> node = std::exchange(slots_.edit(id).node, nullptr);
  if (!node) return;
  all_.erase(id);
  cordoned_.erase(id);
  blocked_.erase(id);
  discouraged_.erase(id);
  allocatable_.edit(id) = {};
  for (const auto& [key, value] : node->meta.labels) {
    Topology& values = topologies_.edit(key).edit();
    values.remove(id);
    if (!values.labelled().empty()) continue;
    topologies_.erase(key);
    keys_.edit().erase(key);
  }
  for (const Taint& taint : node->taints) {
    NodeSet& tainted = taints_.edit()[taint];
    tainted.erase(id);
    if (tainted.empty()) taints_.edit().erase(taint);
  }
  for (const NodeImage& image : node->images) images_.count(image, -1);
}

void NodeIndex::release(NodeId id) {
  ids_.erase(std::exchange(slots_.edit(id).name, {}));

  free_.push_back(id);
}

std::optional<NodeId> NodeIndex::reserved(const Symbol& name) const {
  const NodeId* found = ids_.find(name);
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

std::optional<NodeId> NodeIndex::find(const Symbol& name) const {
  const std::optional<NodeId> id = reserved(name);
  return id && all_.contains(*id) ? id : std::nullopt;
}

const Topology& NodeIndex::topology(const Symbol& key) const {
  static const Topology kUnused;
  const auto* found = topologies_.find(key);
  return found != nullptr ? **found : kUnused;
}

NodeSet NodeIndex::matching(const Requirement& requirement) const {
  const Topology& values = topology(requirement.key);
  if (requirement.op == Operator::Exists) return values.labelled();
  if (requirement.op == Operator::DoesNotExist) return all_ - values.labelled();
  NodeSet found;
  if (requirement.op == Operator::In || requirement.op == Operator::NotIn) {
    for (const Symbol& value : requirement.values) found |= values.nodes_with(value);
    return requirement.op == Operator::In ? found : all_ - found;
  }
  for (const Topology::Domain& domain : values.domains()) {
    if (requirement.accepts(&domain.value)) found |= domain.nodes;
  }
  return found;
}

NodeSet NodeIndex::matching(const std::vector<Requirement>& requirements) const {
  NodeSet found = all_;
  for (const Requirement& requirement : requirements) found &= matching(requirement);
  return found;
}

std::vector<Symbol> NodeIndex::label_keys(std::string_view pattern) const {
  const std::string_view prefix = pattern.substr(0, pattern.find_first_of("*?[\\"));
  const bool is_prefix = pattern.substr(prefix.size()) == "*";
  std::vector<Symbol> keys;
  const auto& all = *keys_;
  for (auto at = all.lower_bound(prefix); at != all.end() && at->view().starts_with(prefix); ++at) {
    if (is_prefix || matches_pattern(pattern, at->view())) keys.push_back(*at);
  }
  return keys;
}

std::vector<NodeId> NodeIndex::by_name(const NodeSet& nodes) const {
  std::vector<NodeId> ids = nodes.ids();
  std::ranges::sort(ids, {}, [&](NodeId id) -> const Symbol& { return name(id); });
  return ids;
}

}  // namespace schedlint
