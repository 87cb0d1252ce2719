#include "prove/constraints.h"

namespace schedlint::prove {
namespace {

using DeviceTrouble = cause::DevicesUnavailable::Why;

// Sound because the scheduler places a pod only where it can allocate all its claims, and here
// every device is free.
void keep_with_devices(UsableNodes& usable) {
  if (usable.best().lacks_device_object()) {
    usable.keep({}, cause::DevicesUnavailable{DeviceTrouble::Missing});
    return;
  }
  NodeSet supplied = usable.nodes();
  const facts::DeviceRoom room = usable.best().device_room(supplied, 1, false);
  for (const auto& [node, pods] : room.on_node) {
    if (pods == 0) supplied.erase(node);
  }
  usable.keep(supplied, cause::DevicesUnavailable{DeviceTrouble::NoMatch});
}

// Sound because a device is not given twice, and preemption never frees one for the pod.
void bound_by_devices(Ceiling& ceiling) {
  const facts::DeviceRoom room =
      ceiling.best().device_room(ceiling.usable(), ceiling.best().demand().count, true);
  for (const auto& [node, pods] : room.on_node) ceiling.limit_node(node, pods);
  ceiling.offer(std::min(ceiling.sum(ceiling.usable()), room.in_all),
                cause::DevicesUnavailable{DeviceTrouble::TooFew});
  if (!room.shares_a_claim) return;
  // Sound because all the pods of a shared claim use one allocation.
  int64_t most = room.is_tied_to_one_node ? 0 : kMostPodsPerClaim;
  for (const NodeId node : room.is_tied_to_one_node ? ceiling.usable() : NodeSet())
    most = std::max(most, ceiling.sum(NodeSet::of(node)));
  ceiling.offer(most, cause::DevicesUnavailable{DeviceTrouble::SharedClaim});
}

}  // namespace

const Constraint kDevices{.rule_out_nodes = keep_with_devices,
                          .bound = bound_by_devices,
                          .bound_rank = 45,
                          .filters = {PluginId::DynamicResources}};

}  // namespace schedlint::prove
