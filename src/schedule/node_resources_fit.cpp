// Mirrors pkg/scheduler/framework/plugins/noderesources/fit.go.

#include "model/well_known.h"
#include "schedule/devices/pod_claims.h"
#include "schedule/node_resources.h"
#include "schedule/plugins.h"

namespace schedlint::schedule {
namespace {

class NodeResourcesFit final : public Filter {
 public:
  NodeResourcesFit(const ClusterOverlay& overlay, const Pod& pod)
      : overlay_(overlay), nodes_(overlay.nodes()), fit_(overlay, pod) {}

  bool passes(NodeId node) const override {
    return fit_.fits(nodes_.allocatable(node), overlay_.load(node).requested);
  }

  void narrow(NodeSet& nodes) const override {
    nodes.keep_if([this](NodeId node) { return passes(node); });
  }

  Rejection rejection(NodeId node) const override {
    Rejection rejection{.preemption_may_help = true};
    const Resources& wanted = fit_.wanted;
    for (const Symbol& name : wanted.names()) {
      const int64_t room = nodes_.allocatable(node).get(name);
      if (wanted.get(name) <= room - overlay_.load(node).requested.get(name) ||
          fit_.leaves_to_devices(name, nodes_.allocatable(node)))
        continue;
      const bool slots = name == known::kPods;
      rejection.reasons.push_back(slots ? "Too many pods" : "Insufficient " + name.str());
      if (!slots && wanted.get(name) > room && overlay_.has(Feature::OversizedPodsDoNotPreempt))
        rejection.preemption_may_help = false;
    }
    return rejection;
  }

 private:
  const ClusterOverlay& overlay_;
  const NodeIndex& nodes_;
  ResourceFit fit_;
};

Prepared prepare_node_resources_fit(const ClusterOverlay& overlay, const Pod& pod) {
  return {std::make_unique<NodeResourcesFit>(overlay, pod)};
}

}  // namespace

ResourceFit::ResourceFit(const ClusterOverlay& overlay, const Pod& pod)
    : wanted(overlay.profile_for(pod).counted(pod.requests())) {
  for (const auto& entry : wanted.others) {
    if (class_supplying(overlay, entry.first) != nullptr) from_devices.push_back(entry.first);
  }
}

bool ResourceFit::fits(const Resources& room, const Resources& used) const {
  // A request of zero passes even on an overcommitted node.
  const auto is_free = [](int64_t amount, int64_t free) { return amount == 0 || amount <= free; };
  return used.pods < room.pods && is_free(wanted.cpu, room.cpu - used.cpu) &&
         is_free(wanted.memory, room.memory - used.memory) &&
         is_free(wanted.ephemeral_storage, room.ephemeral_storage - used.ephemeral_storage) &&
         std::ranges::all_of(
             wanted.others,
             [&](const auto& one) {
               return is_free(one.second,
                              room.others.get(one.first) - used.others.get(one.first)) ||
                      leaves_to_devices(one.first, room);
             });
}

Resources requests_counted_on(const ClusterOverlay& overlay, const Pod& pod, NodeId node) {
  ResourceFit fit(overlay, pod);
  for (const Symbol& resource : fit.from_devices) {
    if (fit.leaves_to_devices(resource, overlay.nodes().allocatable(node)))
      fit.wanted.others.erase(resource);
  }
  return fit.wanted;
}

const Plugin kNodeResourcesFit{
    .prepare = prepare_node_resources_fit, .explain = always<cause::NoRoom>, .blame_rank = 90};

}  // namespace schedlint::schedule
