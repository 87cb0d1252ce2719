#include "engine/capacity/capacity.h"

#include "model/text.h"
#include "model/well_known.h"
#include "predict/controllers/pod_factory.h"
#include "schedule/filters.h"

namespace schedlint::engine {
namespace {

uint8_t reason_number(NodeMap& map, const std::string& reason) {
  const auto known = std::ranges::find(map.reasons, reason);
  if (known != map.reasons.end()) return static_cast<uint8_t>(known - map.reasons.begin());
  if (map.reasons.size() < NodeMap::kMostReasons)
    map.reasons.push_back(map.reasons.size() + 1 < NodeMap::kMostReasons ? reason
                                                                         : "another reason");
  return static_cast<uint8_t>(map.reasons.size() - 1);
}

/// Later releases of the scheduler do not say which taint it is. Where each team has its own, the
/// key stands for them all, since a map has few letters.
std::string reasons_with_taint(const schedule::Rejection& rejection, const NodeIndex& nodes,
                               NodeId node, const Pod& pod) {
  std::string text = join(rejection.reasons, ", ");
  const auto taint = std::ranges::find_if(nodes[node].taints, [&](const Taint& one) {
    return one.blocks_scheduling() && !tolerates(pod.spec->tolerations, one);
  });
  if (taint == nodes[node].taints.end() || !has_text(text, "untolerated taint")) return text;
  return "node(s) had untolerated taint " +
         (nodes.taints().size() > NodeMap::kMostReasons / 2 ? taint->key.str() : taint->str());
}

}  // namespace

std::optional<NodeMap> NodeMapper::map(predict::SimulatedCluster& end,
                                       const predict::PodSetOutcome& outcome) {
  const predict::AppliedState& state = end.state();
  const NodeIndex& index = state.start().nodes();
  if (!nodes_) {
    ids_ = index.by_name(index.all());
    std::vector<NodeMap::Node> nodes;
    nodes.reserve(ids_.size());
    for (const NodeId id : ids_)
      nodes.push_back({index.name(id).str(), index[id].meta.labels.get(known::kZone).str(),
                       pool_of(state, index[id])});
    nodes_ = std::make_shared<const std::vector<NodeMap::Node>>(std::move(nodes));
  }
  const bool is_stuck = outcome.stuck && outcome.falls_short();
  int64_t& budget = is_stuck ? cells_for_failing_ : cells_for_others_;
  budget -= std::ssize(ids_);
  if (ids_.empty() || budget < 0) return std::nullopt;

  const predict::AppliedPodSet& applied = outcome.applied;
  const bool is_daemon = applied.traits().one_per_node;
  const PodPtr pod = is_daemon  ? outcome.sample.pod
                     : is_stuck ? outcome.stuck->pod
                                : predict::PodFactory(state, applied)
                                      .make(applied.set.first_ordinal + outcome.wanted)
                                      .pod;
  std::optional<predict::SimulatedCluster> with_claims;
  if (!pod->volumes.empty()) with_claims.emplace(end).prepare_claims(*pod);
  schedule::Filters filters(with_claims ? with_claims->overlay() : end.overlay(), *pod);
  NodeSet hosts;
  for (const Placement one : outcome.placed) hosts.insert(one.node);

  NodeMap map{.nodes = nodes_, .reasons = {""}, .is_of_stuck_pod = is_stuck};
  map.cells.reserve(ids_.size());
  for (const NodeId id : ids_) {
    // A DaemonSet needs no second pod on a node.
    const auto rejection = is_daemon && hosts.contains(id) ? std::nullopt : filters.rejection(id);
    map.cells.push_back(
        {rejection
             ? reason_number(map, reasons_with_taint(*rejection, end.overlay().nodes(), id, *pod))
             : uint8_t{0},
         hosts.contains(id)});
  }
  return map;
}

}  // namespace schedlint::engine
