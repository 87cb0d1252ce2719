#include "predict/disruption/displacement.h"

#include "model/well_known.h"
#include "predict/admission/admission.h"
#include "predict/apply/owners.h"
#include "predict/controllers/controller.h"

namespace schedlint::predict {
namespace {

/// A pool may replace a drained node, but cannot bring back a lost zone or a retired pool.
NodePool narrowed(NodePool pool, const NodeChange& change) {
  for (const Selector& gone : change.without) {
    Requirement rest = gone.requirements.front();
    if (gone.requirements.size() > 1 || rest.key == known::kHostname) continue;
    rest.op =
        std::array{Operator::NotIn, Operator::In, Operator::DoesNotExist, Operator::Exists}.at(
            static_cast<size_t>(rest.op));
    pool.requirements.push_back(std::move(rest));
  }
  return pool;
}

ClusterSettings with_narrowed_pools(ClusterSettings settings, const NodeChange& change) {
  for (NodePool& pool : settings.node_pools) pool = narrowed(pool, change);
  return settings;
}

Release narrowed_pools(const Cluster& cluster, const NodeChange& change) {
  Release release;
  for (const NodePool* pool : cluster.objects().list<NodePool>())
    release.manifests.push_back({share(narrowed(*pool, change))});
  return release;
}

bool is_evicted_by(const Taint& taint, const Pod& pod) {
  const Toleration* first = first_tolerating(pod.spec->tolerations, taint);
  return taint.effect == Effect::NoExecute && (first == nullptr || first->seconds);
}

}  // namespace

Displacement::Displacement(const Cluster& cluster, const ClusterSettings& settings,
                           const NodeChange& change)
    : cluster_(cluster),
      settings_(with_narrowed_pools(settings, change)),
      narrowed_pools_(narrowed_pools(cluster, change)),
      state_(cluster, narrowed_pools_, settings_),
      simulated_(state_) {
  NodeSet gone;
  for (const Selector& selector : change.without)
    gone |= cluster.nodes().matching(selector.requirements);
  for (const NodeId node : gone) {
    if (change.leaves_node_objects) {
      drain(node);
      continue;
    }
    for (const Pod* pod : cluster.loads()[node].pods) displace({pod, node}, Cause::NodeGone);
    simulated_.overlay().edit_nodes().clear(node);
  }
  const NodeSet edited = change.edits_nodes()
                             ? cluster.nodes().matching(change.edited.requirements) - gone
                             : NodeSet();
  for (const NodeId node : edited) edit_node(node, change);
  touched_ = gone | edited;
  // The scheduler's queue, in which a set's pods come in order.
  std::ranges::stable_sort(displaced_, {}, [](const Displaced& one) {
    const Pod& pod = *one.was.pod;
    return std::tuple(-int64_t{pod.priority()}, pod.meta.ns.view(), pod.meta.name.size(),
                      std::string_view(pod.meta.name));
  });
  for (const bool may_grow : {false, true}) {
    simulated_.allow_growth(may_grow);
    while (place_successors()) {
    }
  }
}

void Displacement::drain(NodeId id) {
  auto node = std::make_shared<Node>(cluster_.nodes()[id]);
  node->cordoned = true;
  append_unique(node->taints, Taint{known::kUnschedulable});
  simulated_.overlay().edit_nodes().put(std::move(node));
  for (const Pod* pod : cluster_.loads()[id].pods) {
    if (!pod->meta.owner.is(Kind::DaemonSet) && !pod->meta.owner.is(Kind::Node))
      displace({pod, id}, Cause::NodeGone);
  }
}

void Displacement::edit_node(NodeId id, const NodeChange& change) {
  auto node = std::make_shared<Node>(cluster_.nodes()[id]);
  for (const Symbol& key : change.removed_labels) node->meta.labels.erase(key);
  for (const auto& [key, value] : change.added_labels) node->meta.labels[key] = value;
  std::erase_if(node->taints, [&](const Taint& old) {
    return tolerates(change.removed_taints, old) ||
           std::ranges::any_of(change.added_taints, [&](const Taint& one) {
             return one.key == old.key && one.effect == old.effect;
           });
  });
  append(node->taints, change.added_taints);
  simulated_.overlay().edit_nodes().put(std::move(node));
  for (const Pod* pod : cluster_.loads()[id].pods) {
    const Workload* set =
        pod->meta.owner.is(Kind::DaemonSet) ? controller_of(cluster_, *pod) : nullptr;
    if ((set != nullptr &&
         !daemon_selected_nodes(simulated_.overlay().nodes(), set->pod_set().pod).contains(id)) ||
        std::ranges::any_of(change.added_taints,
                            [&](const Taint& taint) { return is_evicted_by(taint, *pod); })) {
      displace({pod, id}, Cause::Tainted);
    }
  }
}

void Displacement::displace(Placement placement, Cause cause) {
  const Meta& meta = placement.pod->meta;
  simulated_.remove(placement);
  Displaced one{.was = placement,
                .cause = cause,
                .goes_with_node = meta.deleting || meta.owner.is(Kind::Node) ||
                                  (meta.owner.is(Kind::DaemonSet) && cause != Cause::Preempted)};
  if (!one.goes_with_node && is_made_again(*placement.pod))
    one.successor = simulated_.successor_of(placement);
  set_node(displaced_.emplace_back(std::move(one)), std::nullopt);
}

bool Displacement::is_made_again(const Pod& pod) const {
  const Workload* controller = controller_of(cluster_, pod);
  return !pod.meta.owner.empty() && !names_missing_class(state_, *pod.spec) &&
         (controller == nullptr || controller->pod_set().pod.node_name.empty());
}

/// Null unless the pod is one of a StatefulSet that makes its pods in order.
const Workload* Displacement::ordered_set_of(const Pod& pod) const {
  const Workload* set =
      pod.meta.owner.is(Kind::StatefulSet) ? controller_of(cluster_, pod) : nullptr;
  return set != nullptr && !set->pod_set().parallel ? set : nullptr;
}

void Displacement::set_node(Displaced& one, std::optional<NodeId> node) {
  one.node = node;
  const Workload* set = ordered_set_of(*one.was.pod);
  if (set == nullptr) return;
  const std::optional<int64_t> ordinal = ordinal_of(set->meta, *one.was.pod);
  if (node) {
    unplaced_ordinals_[set].erase(ordinal);
  } else {
    unplaced_ordinals_[set].insert(ordinal);
  }
}

/// An ordered StatefulSet makes no pod while an earlier one has no node.
bool Displacement::waits_its_turn(const Displaced& one) const {
  const auto found = unplaced_ordinals_.find(ordered_set_of(*one.was.pod));
  return found != unplaced_ordinals_.end() && !found->second.empty() &&
         *found->second.begin() < ordinal_of(found->first->meta, *one.was.pod);
}

bool Displacement::place_successors() {
  bool moved = false;
  // By index, since victims join the queue.
  for (size_t at = 0; at < displaced_.size(); ++at) {  // NOLINT(modernize-loop-convert)
    Displaced& one = displaced_[at];
    if (!one.successor || one.node || waits_its_turn(one)) continue;
    PodSetOutcome outcome;
    const std::optional<Placement> placed = simulated_.bind(outcome, one.successor);
    out_of_steps_ |= outcome.out_of_steps;
    if (!placed) continue;
    set_node(one, placed->node);
    moved = true;
    for (const schedule::Victim& victim : outcome.victims) {
      const auto earlier =
          std::ranges::find(displaced_, victim.placement.pod,
                            [](const Displaced& other) { return other.successor.get(); });
      if (earlier != displaced_.end()) {
        set_node(*earlier, std::nullopt);
      } else if (!simulated_.overlay().is_new(*victim.placement.pod)) {
        displace(victim.placement, Cause::Preempted);
      }
    }
  }
  return moved;
}

Cluster Displacement::outcome() const {
  Cluster after = cluster_;
  const NodeIndex& nodes = simulated_.overlay().nodes();
  for (const Manifest& pool : narrowed_pools_.manifests) after.add(pool.object);
  for (const NodeId id : touched_ | (nodes.all() - cluster_.nodes().all())) {
    if (nodes.all().contains(id)) {
      after.add(share(nodes[id]));
    } else {
      after.erase(Kind::Node, {}, nodes.name(id).view());
    }
  }
  for (const Displaced& one : displaced_) {
    after.erase(Kind::Pod, one.was.pod->meta.ns, one.was.pod->meta.name);
    if (!one.successor || (!one.node && waits_its_turn(one))) continue;
    Pod pod = *one.successor;
    if (one.node) pod.node_name = nodes.name(*one.node);
    pod.ready = one.node.has_value();
    after.add(std::move(pod));
  }
  return after;
}

}  // namespace schedlint::predict
