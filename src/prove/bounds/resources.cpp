#include "prove/constraints.h"

namespace schedlint::prove {
namespace {

// Sound because a node never holds more requests than its allocatable, even with no other workload
// on it.
void keep_large_enough(UsableNodes& usable) {
  usable.keep(usable.nodes().where([&](NodeId node) { return usable.best().room_on(node) > 0; }),
              cause::TooLarge{});
}

/// What the demand's own pods surely take from each node.
std::map<NodeId, Resources> own_requests(const facts::BestCaseCluster& best) {
  std::map<NodeId, Resources> used;
  for (const Placement one : best.demand().current_pods) {
    if (best.is_current(*one.pod)) used[one.node].add(one.pod->requests());
  }
  std::map<NodeId, std::vector<Placement>> old_by_node;
  for (const Placement one : best.demand().old_pods) {
    if (best.is_old(*one.pod)) old_by_node[one.node].push_back(one);
  }
  for (const auto& [node, old] : old_by_node) {
    const Resources& first = old.front().pod->requests();
    if (best.demand().max_old_removed == 0) {
      for (const Placement one : old) used[node].add(one.pod->requests());
    } else if (std::ranges::all_of(old,
                                   [&](Placement one) { return one.pod->requests() == first; })) {
      // Where they differ in size, it matters which of them go, so none is counted.
      used[node].add(first, best.surely_there(old));
    }
  }
  return used;
}

// Sound for the same reason.
void bound_by_size(Ceiling& ceiling) {
  const std::map<NodeId, Resources> used = own_requests(ceiling.best());
  const Resources nothing;
  for (const NodeId node : ceiling.usable()) {
    const auto own = used.find(node);
    ceiling.limit_node(node,
                       ceiling.best().room_on(node, own != used.end() ? own->second : nothing));
  }
  ceiling.offer_sum(cause::TooLarge{cause::TooLarge::For::AllNodes});
}

}  // namespace

const Constraint kResources{.rule_out_nodes = keep_large_enough,
                            .bound = bound_by_size,
                            .bound_rank = 40,
                            .binds_kubelet = true,
                            .filters = {PluginId::NodeResourcesFit}};

}  // namespace schedlint::prove
