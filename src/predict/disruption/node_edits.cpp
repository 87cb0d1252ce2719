#include "predict/disruption/node_edits.h"

#include <span>

#include "model/collections.h"
#include "model/value_set.h"
#include "model/well_known.h"
#include "predict/apply/owners.h"
#include "predict/controllers/controller.h"
#include "predict/pools/pool_nodes.h"
#include "vendors/vendors.h"

namespace schedlint::predict {
namespace {

/// A declared group's nodes differ only in where they are, so they show the labels that its entry
/// leaves out.
bool holds_for_whole_pool(const NodePool& pool, const NodeIndex& nodes, const Requirement& one) {
  if (implies(pool.requirements, one)) return true;
  const Symbol key = vendors::canonical_label(one.key);
  const NodeSet members = members_of(nodes, pool);
  return !pool.is_karpenter && key != known::kZone && key != known::kRegion && !members.empty() &&
         (members - nodes.matching(one)).empty();
}

}  // namespace

NodeSet nodes_that_go(const NodeIndex& nodes, const NodeChange& change) {
  NodeSet gone;
  for (const Selector& selector : change.without) gone |= nodes.matching(selector.requirements);
  return gone;
}

Node edited(Node node, const NodeChange& change) {
  for (const Symbol& key : change.removed_labels) node.meta.labels.erase(key);
  for (const auto& [key, value] : change.added_labels) node.meta.labels[key] = value;
  std::erase_if(node.taints, [&](const Taint& old) {
    return tolerates(change.removed_taints, old) ||
           std::ranges::any_of(change.added_taints, [&](const Taint& one) {
             return one.key == old.key && one.effect == old.effect;
           });
  });
  append(node.taints, change.added_taints);
  return node;
}

Node cordoned(Node node) {
  node.cordoned = true;
  append_unique(node.taints, Taint{known::kUnschedulable});
  return node;
}

Node unreachable(Node node) {
  for (const Effect effect : {Effect::NoSchedule, Effect::NoExecute})
    append_unique(node.taints, Taint{known::kUnreachable, {}, effect});
  return node;
}

NodePool pool_after(NodePool pool, const NodeIndex& nodes, const NodeChange& change) {
  const NodePool before = pool;
  for (const Selector& gone : change.without) {
    if (gone.mentions(known::kHostname)) continue;
    std::vector<Requirement> open = gone.requirements;
    std::erase_if(open,
                  [&](const Requirement& one) { return holds_for_whole_pool(before, nodes, one); });
    pool.meta.deleting |= open.empty();
    if (open.size() == 1) pool.requirements.push_back(open.front().opposite());
  }
  return pool;
}

Node as_its_pool_makes_it(Node node, const Catalog& objects) {
  const auto* pool = objects.find<NodePool>(node.meta.labels.get(known::kKarpenterPool).view());
  if (pool == nullptr) return node;
  node.taints = pool->taints;
  for (const Requirement& label : std::span(pool->requirements).first(pool->label_count))
    node.meta.labels[label.key] = label.values.front();
  return node;
}

std::vector<NodeId> models_for(const NodeIndex& nodes, const Selector& like,
                               const NodeChange& change) {
  const NodeSet gone = nodes_that_go(nodes, change);
  NodeSet matching = nodes.matching(like.requirements);
  for (const Selector& lost : change.without) {
    const NodeSet elsewhere = matching - nodes.matching(lost.requirements);
    if (lost.mentions(known::kZone) && !elsewhere.empty()) matching = elsewhere;
  }
  const auto flaws = [&](NodeId node) {
    return std::pair(gone.contains(node), nodes[node].taints.size());
  };
  std::map<Symbol, NodeId> by_zone;
  for (const NodeId node : nodes.by_name(matching)) {
    NodeId& best =
        by_zone.try_emplace(nodes[node].meta.labels.get(known::kZone), node).first->second;
    if (flaws(node) < flaws(best)) best = node;
  }
  std::vector<NodeId> models;
  models.reserve(by_zone.size());
  for (const auto& [zone, node] : by_zone) models.push_back(node);
  return models;
}

NodeId add_node_like(ClusterOverlay& overlay, const Node& model,
                     const std::vector<const Pod*>& its_pods, const std::string& name) {
  Node node = model;
  node.meta.name = name;
  node.meta.deleting = false;
  node.meta.labels[known::kHostname] = Symbol(name);
  node.cordoned = false;
  node.images.clear();
  std::erase_if(node.taints,
                [](const Taint& one) { return vendors::transient_taint(one.key).has_value(); });
  if (const auto* drivers = overlay.objects().find<CsiNode>(model.meta.name)) {
    CsiNode copy = *drivers;
    copy.meta.name = name;
    overlay.edit_objects().put(share(std::move(copy)));
  }
  const NodeId id = overlay.edit_nodes().put(std::make_shared<const Node>(std::move(node)));
  for (const Pod* pod : its_pods) {
    if (!belongs_to_node(*pod) || pod->meta.deleting) continue;
    const Workload* set = controller_of(overlay.base(), *pod);
    if (set == nullptr || daemon_nodes(overlay.nodes(), set->pod_set().pod).contains(id))
      overlay.place(std::make_shared<const Pod>(*pod), id);
  }
  return id;
}

}  // namespace schedlint::predict
