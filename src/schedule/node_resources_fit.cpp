// Mirrors pkg/scheduler/framework/plugins/noderesources/fit.go.

#include "model/well_known.h"
#include "schedule/devices/pod_claims.h"
#include "schedule/plugins.h"
#include "schedule/predicates.h"

namespace schedlint::schedule {
namespace {

class NodeResourcesFit final : public Filter {
 public:
  NodeResourcesFit(const ClusterOverlay& overlay, const Pod& pod)
      : overlay_(overlay),
        nodes_(overlay.nodes()),
        wanted_(overlay.profile_for(pod).counted(pod.requests())) {
    for (const auto& entry : wanted_.others) {
      if (class_supplying(overlay, entry.first) != nullptr) from_devices_.push_back(entry.first);
    }
  }

  bool passes(NodeId node) const override {
    const Resources& room = nodes_.allocatable(node);
    const Resources& used = overlay_.load(node).requested;
    // A request of zero passes even on an overcommitted node.
    const auto is_free = [](int64_t amount, int64_t free) { return amount == 0 || amount <= free; };
    const auto has_room_for = [&](const auto& one) {
      return is_free(one.second, room.others.get(one.first) - used.others.get(one.first)) ||
             leaves_to_devices(one.first, room);
    };
    return used.pods < room.pods && is_free(wanted_.cpu, room.cpu - used.cpu) &&
           is_free(wanted_.memory, room.memory - used.memory) &&
           is_free(wanted_.ephemeral_storage, room.ephemeral_storage - used.ephemeral_storage) &&
           std::ranges::all_of(wanted_.others, has_room_for);
  }

  void narrow(NodeSet& nodes) const override {
    nodes.keep_if([this](NodeId node) { return passes(node); });
  }

  Rejection rejection(NodeId node) const override {
    Rejection rejection{.preemption_may_help = true};
    if (wanted_names_.empty()) wanted_names_ = wanted_.names();
    for (const Symbol& name : wanted_names_) {
      const int64_t room = nodes_.allocatable(node).get(name);
      if (wanted_.get(name) <= room - overlay_.load(node).requested.get(name) ||
          leaves_to_devices(name, nodes_.allocatable(node)))
        continue;
      const bool slots = name == known::kPods;
      rejection.reasons.push_back(slots ? "Too many pods" : "Insufficient " + name.str());
      if (!slots && wanted_.get(name) > room && overlay_.has(Feature::OversizedPodsDoNotPreempt))
        rejection.preemption_may_help = false;
    }
    return rejection;
  }

 private:
  /// Whether the resource is left to DynamicResources on a node with this much room.
  bool leaves_to_devices(const Symbol& resource, const Resources& room) const {
    return contains(from_devices_, resource) && room.get(resource) == 0;
  }

  const ClusterOverlay& overlay_;
  const NodeIndex& nodes_;
  Resources wanted_;
  mutable std::vector<Symbol> wanted_names_;  ///< Listed at the first rejection.
  std::vector<Symbol> from_devices_;  ///< The extended resources that a DeviceClass supplies.
};

Prepared prepare_node_resources_fit(const ClusterOverlay& overlay, const Pod& pod) {
  return {std::make_unique<NodeResourcesFit>(overlay, pod)};
}

}  // namespace

Resources requests_counted_on(const ClusterOverlay& overlay, const Pod& pod, NodeId node) {
  Resources counted = overlay.profile_for(pod).counted(pod.requests());
  for (const auto& [name, amount] : pod.requests().others) {
    if (overlay.nodes().allocatable(node).get(name) == 0 &&
        class_supplying(overlay, name) != nullptr)
      counted.others.erase(name);
  }
  return counted;
}

const Plugin kNodeResourcesFit{
    .prepare = prepare_node_resources_fit, .explain = always<cause::NoRoom>, .blame_rank = 90};

}  // namespace schedlint::schedule
