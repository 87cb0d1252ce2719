#include "model/footprint.h"
#include "model/well_known.h"
#include "schedule/filter.h"
#include "schedule/score.h"

namespace schedlint::schedule {
namespace {

class NodeResourcesFit final : public Filter {
 public:
  NodeResourcesFit(const Trial& trial, const Pod& pod)
      : trial_(trial), nodes_(trial.nodes()), wanted_(pod.requests()) {}

  bool passes(NodeId node) const override {
    const Resources& room = nodes_.allocatable(node);
    const Resources& used = trial_.load(node).requested;
    // A request of zero passes even on an overcommitted node.
    const auto fits = [](int64_t wanted, int64_t free) { return wanted == 0 || wanted <= free; };
    return used.pods < room.pods && fits(wanted_.cpu, room.cpu - used.cpu) &&
           fits(wanted_.memory, room.memory - used.memory) &&
           fits(wanted_.ephemeral_storage, room.ephemeral_storage - used.ephemeral_storage) &&
           std::ranges::all_of(
               wanted_.others,
               [&](const auto& one) {
                 return fits(one.second, room.others.get(one.first) - used.others.get(one.first));
               });
  }

  Rejection rejection(NodeId node) const override {
    Rejection rejection{.preemption_may_help = true};
    for (const Symbol& name : wanted_.names()) {
      const int64_t room = nodes_.allocatable(node).get(name);
      if (wanted_.get(name) <= room - trial_.load(node).requested.get(name)) continue;
      const bool slots = name == known::kPods;
      rejection.reasons.push_back(slots ? "Too many pods" : "Insufficient " + name.str());
      if (!slots && wanted_.get(name) > room) rejection.preemption_may_help = false;
    }
    return rejection;
  }

 private:
  const Trial& trial_;
  const NodeIndex& nodes_;
  const Resources& wanted_;
};

int64_t share_left(int64_t requested, int64_t room) {
  return requested >= room ? 0 : (room - requested) * kBestScore / room;
}

}  // namespace

Prepared prepare_node_resources_fit(const Trial& trial, const Pod& pod) {
  return {std::make_unique<NodeResourcesFit>(trial, pod)};
}

Scores score_node_resources_fit(const Trial& trial, const Pod& pod,
                                const std::vector<NodeId>& nodes) {
  // Upstream leaves the incoming pod's pod-level requests out of this score.
  ResourceList total = container_total(*pod.spec, &ResourceNeeds::requests, scoring_stand_ins());
  add_to(total, pod.spec->overhead);
  const Resources wanted = Resources::from(total);
  const NodeIndex& index = trial.nodes();
  Scores scores(nodes.size());
  for (size_t at = 0; at < nodes.size(); ++at) {
    const Resources& room = index.allocatable(nodes[at]);
    const NodeLoad& load = trial.load(nodes[at]);
    const int64_t sum = share_left(load.scored_cpu + wanted.cpu, room.cpu) +
                        share_left(load.scored_memory + wanted.memory, room.memory);
    scores[at] = room.cpu > 0 && room.memory > 0 ? sum / 2 : sum;
  }
  return scores;
}

}  // namespace schedlint::schedule
