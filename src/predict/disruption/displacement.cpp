#include "predict/disruption/displacement.h"

#include "model/text.h"
#include "model/well_known.h"
#include "predict/apply/owners.h"
#include "predict/controllers/controller.h"
#include "predict/disruption/node_edits.h"

namespace schedlint::predict {
namespace {

ClusterSettings settings_after(const AppliedState& before, const NodeChange& change) {
  ClusterSettings settings = before.settings();
  std::vector<NodePool>& groups = settings.changed_groups.emplace();
  for (const NodePool* pool : before.pools()) {
    if (!pool->is_karpenter) groups.push_back(pool_after(*pool, before.cluster().nodes(), change));
  }
  return settings;
}

std::string replacement_name(const Symbol& node) { return fmt::format("~new-{}", node); }

/// Each node that the change adds beside the others, with the one that it is like.
std::vector<std::pair<NodeId, std::string>> additions_of(const NodeIndex& nodes,
                                                         const NodeChange& change) {
  std::vector<std::pair<NodeId, std::string>> added;
  for (const NodeChange::Addition& addition : change.additions) {
    const std::vector<NodeId> models = models_for(nodes, addition.like, change);
    for (int64_t turn = 0; turn < addition.count.value_or(0) && !models.empty(); ++turn)
      added.emplace_back(models[static_cast<size_t>(turn) % models.size()],
                         fmt::format("~added-{}", added.size() + 1));
  }
  return added;
}

/// A driver's DaemonSet publishes the same devices on a new node as on the one that it is like.
void add_devices_of_new_nodes(const Cluster& cluster, const NodeChange& change, Deploy& deploy) {
  const NodeIndex& nodes = cluster.nodes();
  std::map<Symbol, std::vector<std::string>> copies;
  for (const auto& [model, name] : additions_of(nodes, change))
    copies[nodes.name(model)].push_back(name);
  for (const NodeId old :
       change.replaced ? nodes.matching(change.replaced->requirements) : NodeSet())
    copies[nodes.name(old)].push_back(replacement_name(nodes.name(old)));
  for (const auto* slice : cluster.objects().list<ResourceSlice>()) {
    for (const std::string& node : at_or_empty(copies, slice->node)) {
      ResourceSlice copy = *slice;
      copy.meta.name += node;
      copy.pool = Symbol(slice->pool.str() + node);
      copy.node = Symbol(node);
      const auto reach = std::make_shared<const DeviceReach>(DeviceReach{copy.node});
      for (Device& device : copy.devices) device.reach = reach;
      deploy.manifests.push_back({.object = share(std::move(copy)), .subject = subject::Running()});
    }
  }
}

Deploy objects_after(const AppliedState& before, const NodeChange& change) {
  Deploy deploy;
  for (const NodePool* pool : before.objects().list<NodePool>())
    deploy.manifests.push_back(
        {.object = share(pool_after(*pool, before.cluster().nodes(), change)),
         .subject = subject::Running()});
  add_devices_of_new_nodes(before.cluster(), change, deploy);
  return deploy;
}

bool is_evicted_by(const Taint& taint, const Pod& pod) {
  const Toleration* first = first_tolerating(pod.spec->tolerations, taint);
  return taint.effect == Effect::NoExecute && (first == nullptr || first->seconds);
}

/// A pool goes on making nodes like one that goes by name.
bool alters_pools_or_devices(const NodeChange& change) {
  return change.replaced || !change.additions.empty() ||
         !std::ranges::all_of(change.without,
                              [](const Selector& gone) { return gone.mentions(known::kHostname); });
}

}  // namespace

Displacement::Altered::Altered(const AppliedState& before, const NodeChange& change)
    : settings(settings_after(before, change)),
      objects(objects_after(before, change)),
      state(before.cluster(), objects, settings) {}

Displacement::Displacement(Successors& successors, const NodeChange& change, NodeState state)
    : successors_(successors),
      cluster_(successors.state().cluster()),
      node_state_(state),
      altered_(alters_pools_or_devices(change)
                   ? std::make_unique<Altered>(successors.state(), change)
                   : nullptr),
      state_(altered_ ? altered_->state : successors.state()),
      simulated_(state_),
      evictions_(successors.state()) {
  const NodeSet gone = nodes_that_go(cluster_.nodes(), change);
  if (state == NodeState::Deleted) simulated_.autoscaler().forget(gone);
  if (change.edits_nodes()) {
    for (const NodeId node : cluster_.nodes().matching(change.edited.requirements) - gone)
      edit_node(node, change);
  }
  add_nodes(change);
  for (const NodeId node : gone) {
    if (state == NodeState::Deleted) delete_node(node);
    if (state == NodeState::Unreachable) cut_off(node);
  }
  if (state == NodeState::Drained) {
    drain(gone, 0);
  } else {
    place_queued();
  }
  if (change.replaced) replace_nodes(change);
}

void Displacement::put(Node node) {
  touched_.insert(
      simulated_.overlay().edit_nodes().put(std::make_shared<const Node>(std::move(node))));
}

NodeId Displacement::add_copy(NodeId model, const std::string& name) {
  ClusterOverlay& overlay = simulated_.overlay();
  const NodeIndex& nodes =
      overlay.nodes().all().contains(model) ? overlay.nodes() : cluster_.nodes();
  return add_node_like(overlay, as_its_pool_makes_it(nodes[model], state_.objects()),
                       cluster_.loads()[model].pods, name);
}

void Displacement::add_nodes(const NodeChange& change) {
  for (const auto& [model, name] : additions_of(cluster_.nodes(), change)) add_copy(model, name);
  if (change.additions.empty()) return;
  for (const Pod* pod : cluster_.waiting()) {
    if (!state_.is_queued(*pod) || belongs_to_node(*pod)) continue;
    simulated_.remove(OwnPod{pod});
    enqueue(displaced_.emplace_back(
        Displaced{{pod}, Cause::Waiting, {std::make_shared<const Pod>(*pod)}}));
  }
}

void Displacement::edit_node(NodeId id, const NodeChange& change) {
  put(edited(cluster_.nodes()[id], change));
  for (const Pod* pod : cluster_.loads()[id].pods) {
    const Workload* set =
        pod->meta.owner.is(Kind::DaemonSet) ? controller_of(cluster_, *pod) : nullptr;
    if ((set != nullptr &&
         !daemon_selected_nodes(simulated_.overlay().nodes(), set->pod_set().pod).contains(id)) ||
        std::ranges::any_of(change.added_taints,
                            [&](const Taint& taint) { return is_evicted_by(taint, *pod); }))
      enqueue(displace({pod, id}, Cause::Tainted));
  }
}

void Displacement::delete_node(NodeId id) {
  for (const Pod* pod : std::vector(simulated_.overlay().load(id).pods))
    enqueue(displace({pod, id}, Cause::NodeGone));
  simulated_.overlay().edit_nodes().clear(id);
  touched_.insert(id);
}

void Displacement::cut_off(NodeId id) {
  put(unreachable(cluster_.nodes()[id]));
  unreachable_.insert(id);
  for (const Pod* pod : cluster_.loads()[id].pods) {
    if (belongs_to_node(*pod) || pod->meta.deleting) continue;
    Displaced& one = displace({pod, id}, Cause::NodeGone);
    Pod left = *pod;
    left.ready = false;
    left.meta.deleting = is_evicted_by({known::kUnreachable, {}, Effect::NoExecute}, *pod);
    // A StatefulSet needs the name, and so waits for a deletion that no kubelet confirms.
    one.is_stuck =
        !pod->meta.owner.empty() && (!left.meta.deleting || pod->meta.owner.is(Kind::StatefulSet));
    if (one.is_stuck) one.successor = {};
    if (one.successor.pod) left.meta.name += "-(old)";  // Its successor takes over the name.
    simulated_.overlay().place(std::make_shared<const Pod>(std::move(left)), id);
    enqueue(one);
  }
}

/// As `kubectl drain` does, it asks for every eviction at once, and again for those that were
/// refused.
void Displacement::drain(const NodeSet& nodes, int64_t step) {
  ClusterOverlay& overlay = simulated_.overlay();
  std::vector<Placement> left;
  for (const NodeId id : nodes) {
    put(cordoned(overlay.nodes()[id]));
    for (const Pod* pod : overlay.load(id).pods) {
      if (!belongs_to_node(*pod)) left.push_back({pod, id});
    }
  }
  for (bool moves = true; moves;) {
    const size_t before = left.size();
    for (const Placement one : std::exchange(left, {})) {
      if (overlay.is_removed(*one.pod)) continue;
      if (evictions_.allows(*one.pod)) {
        enqueue(displace(one, Cause::NodeGone));
      } else {
        left.push_back(one);
      }
    }
    moves = place_queued() || left.size() < before;
    // A replacement retries once, at its end: after each node it would take quadratic time.
    if (!moves && step == 0) moves = retry_unplaced();
  }
  for (const Placement one : left) stalls_.push_back({one, evictions_.budgets_of(*one.pod), step});
}

/// After a stall it goes on as if the drain had been forced, so that later stalls show too.
void Displacement::replace_nodes(const NodeChange& change) {
  const NodeIndex& nodes = cluster_.nodes();
  int64_t step = 0;
  for (const NodeId old : nodes.by_name(nodes.matching(change.replaced->requirements))) {
    const std::string name = replacement_name(nodes.name(old));
    const auto earlier = std::ssize(unplaced_);
    if (change.surges) spare_node_ = add_copy(old, name);
    drain(NodeSet::of(old), ++step);
    if (!change.surges) spare_node_ = add_copy(old, name);
    delete_node(old);
    queue_.insert(queue_.end(), unplaced_.begin() + earlier, unplaced_.end());
    unplaced_.erase(unplaced_.begin() + earlier, unplaced_.end());
    place_queued();
  }
  retry_unplaced();
}

ClusterSettings Displacement::settings() const {
  return altered_ ? altered_->settings : settings_after(state_, {});
}

Cluster Displacement::outcome() const {
  Cluster after = cluster_;
  const ClusterOverlay& overlay = simulated_.overlay();
  const NodeIndex& nodes = overlay.nodes();
  for (const Manifest* manifest : state_.manifests()) after.add(manifest->object);
  for (const NodePool* before : state_.objects().list<NodePool>()) {
    NodePool pool = *before;
    pool.used = simulated_.autoscaler().in_use(overlay, *before).as_list();
    after.add(share(std::move(pool)));
  }
  for (const Displaced& one : displaced_) {
    if (!overlay.is_new(*one.was.pod))
      after.erase(Kind::Pod, one.was.pod->meta.ns, one.was.pod->meta.name);
  }
  for (const NodeId id : touched_ - nodes.all()) after.erase(Kind::Node, {}, nodes.name(id).view());

  const NodeSet added = nodes.all() - cluster_.nodes().all();
  for (const NodeId id : (touched_ & nodes.all()) | added) {
    Node node = nodes[id];
    // A pool's node is no larger than its pods need.
    if (simulated_.autoscaler().added(id) != nullptr) node.allocatable = overlay.load(id).requested;
    if (const auto* drivers = overlay.objects().find<CsiNode>(node.meta.name))
      after.add(share(*drivers));
    after.add(share(std::move(node)));
    for (const Pod* made : overlay.load(id).pods) {
      if (!overlay.is_new(*made) || by_successor_.contains(made)) continue;
      Pod pod = *made;
      pod.node_name = nodes.name(id);
      if (added.contains(id)) pod.meta.name += pod.node_name.view();
      after.add(std::move(pod));
    }
  }
  for (const Displaced& one : displaced_) {
    if (!one.successor.pod || !one.successor.refusal.empty() || (!one.node && waits_its_turn(one)))
      continue;
    Pod pod = *one.successor.pod;

    if (one.node) pod.node_name = nodes.name(*one.node);
    pod.ready = one.runs_again();
    after.add(std::move(pod));
  }
  return after;
}

}  // namespace schedlint::predict
