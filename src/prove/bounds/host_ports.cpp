#include "prove/constraints.h"

namespace schedlint::prove {
namespace {

// Sound because two pods with one host port never share a node.
void keep_free_ports(UsableNodes& usable) {
  const facts::BestCaseCluster& best = usable.best();
  if (best.pod().host_ports().empty()) return;
  std::vector<Placement> holders = best.port_holders(usable.nodes());
  std::erase_if(holders, [&](Placement one) { return !best.is_lasting_other_pod(one); });
  NodeSet free = usable.nodes();
  for (const Placement one : holders) free.erase(one.node);
  usable.keep(free, cause::HostPortConflict{std::move(holders)});
}

// Sound for the same reason: a node takes one pod, and none while one of its own has the port.
void bound_by_ports(Ceiling& ceiling) {
  const facts::BestCaseCluster& best = ceiling.best();
  if (best.pod().host_ports().empty()) return;
  for (const NodeId node : ceiling.usable()) ceiling.limit_node(node, 1);
  std::map<NodeId, std::vector<Placement>> holders;
  for (const Placement one : best.port_holders(ceiling.usable())) holders[one.node].push_back(one);
  for (const auto& [node, pods] : holders) {
    if (best.surely_there(pods) > 0) ceiling.limit_node(node, 0);
  }
  ceiling.offer_sum(cause::HostPortConflict{});
}

}  // namespace

const Constraint kHostPorts{.rule_out_nodes = keep_free_ports,
                            .bound = bound_by_ports,
                            .bound_rank = 10,
                            .binds_kubelet = true,
                            .filters = {PluginId::NodePorts}};

}  // namespace schedlint::prove
