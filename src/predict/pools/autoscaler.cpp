#include "predict/pools/autoscaler.h"

#include "model/collections.h"
#include "model/footprint.h"
#include "model/text.h"
#include "model/value_set.h"
#include "model/well_known.h"
#include "predict/controllers/controller.h"
#include "predict/pools/karpenter.h"
#include "schedule/filters.h"
#include "schedule/predicates.h"
#include "vendors/vendors.h"

namespace schedlint::predict {
namespace {

constexpr int64_t kPodsPerNode = 110;

/// What the smallest machine that holds `load` counts against the limits; nothing if none does.
std::optional<Resources> least_charge(const std::vector<Machine>& machines, const Resources& load) {
  for (const Machine& machine : machines) {
    if (pods_that_fit(load, machine.allocatable) > 0) return machine.charge(load);
  }
  return std::nullopt;
}

/// The first limit that `used` and `more` pass together; empty if there is none.
Symbol passed_limit(const NodePool& pool, const Resources& used, const Resources& more) {
  const Resources limits = Resources::from(pool.limits);
  for (const auto& [name, limit] : pool.limits) {
    if (more.get(name) > 0 && used.get(name) + more.get(name) > limits.get(name)) return name;
  }
  return {};
}

Resources load_with(const ClusterOverlay& overlay, NodeId node, const Pod& pod) {
  Resources load = overlay.load(node).requested;
  load.add(pod.requests());
  return load;
}

PoolRefusal too_small(const std::vector<Machine>& machines, const Resources& load,
                      std::string_view beside) {
  std::vector<std::string> names;
  for (const Machine& machine : machines) {
    if (!machine.name.empty())
      names.push_back(fmt::format("{}{}{}", machine.name.starts_with('.') ? "*" : "", machine.name,
                                  machine.name.ends_with('.') ? "*" : ""));
  }
  const std::string types = names.empty() ? "" : fmt::format(" ({})", sample(names));
  const Resources most = largest_of(machines);
  for (const Symbol& name : load.names()) {
    if (load.get(name) <= most.get(name)) continue;
    if (most.get(name) == 0)
      return {fmt::format("its machines{} have no {}", types, quote(name)), {}, name};
    return {fmt::format("its machines{} offer at most {} {}, and the pod{} needs {}", types,
                        describe_amount(name, most.get(name)), name, beside,
                        describe_amount(name, load.get(name))),
            {},
            name};
  }
  return {fmt::format("none of its machines{} holds all that the pod{} requests", types, beside),
          {"containers"}};
}

/// A label that the pod needs, and that the pool leaves to something else to set.
PoolRefusal unnamed_label(const PoolNode& node) {
  for (const Requirement& one : node.requirements) {
    if (!node.labels.contains(one.key) && !one.accepts(nullptr) && one.key != known::kHostname)
      return {
          fmt::format("it does not set {}, and that is not a label that Karpenter sets by itself",
                      quote(one.key)),
          {"nodeSelector", one.key.view()}};
  }
  return {};
}

/// For a pod that no node of the pool takes, where only a guess about a label stands in its way.
std::optional<PoolRefusal> lacks_label(const NodePool& pool, const PodSpec& spec) {
  for (const std::vector<Requirement>& wanted : node_alternatives(spec)) {
    for (const Requirement& one : wanted) {
      const auto likely = ValueSet(one.key, pool.expected.requirements).listed();
      const bool is_unlikely =
          likely ? std::ranges::none_of(*likely,
                                        [&](const Symbol& value) { return one.accepts(&value); })
                 : may_be_made_to_order(pool, spec, one.key) &&
                       !contains(pool.requirements, one.key, &Requirement::key);
      if (is_unlikely)
        return PoolRefusal{
            fmt::format("nothing shows that its nodes have the {} that the pod selects",
                        quote(one.key)),
            field_that_selects(spec, one.key)};
    }
  }
  return std::nullopt;
}

/// For a pod that no node of the pool takes, where that may be for want of a zone.
std::optional<PoolRefusal> lacks_zone(const NodePool& pool, const Pod& pod) {
  const auto zones = ValueSet(known::kZone, pool.expected.requirements).listed();
  if (!zones) return std::nullopt;
  const auto is_zone = [](const Symbol& key) {
    return vendors::canonical_label(key) == known::kZone;
  };
  const std::string why = fmt::format("nothing shows that it has a zone beyond {}",
                                      sample(transformed(*zones, &Symbol::str), 6));
  const PodSpec& spec = *pod.spec;
  for (const std::vector<Requirement>& wanted : node_alternatives(spec)) {
    for (const Requirement& one : wanted) {
      if (is_zone(one.key) &&
          std::ranges::none_of(*zones, [&](const Symbol& zone) { return one.accepts(&zone); }))
        return PoolRefusal{why, field_that_selects(spec, one.key)};
    }
  }
  if (std::ranges::any_of(spec.terms.anti_affinity, is_zone, &PodTerm::topology_key))
    return PoolRefusal{why};
  return std::nullopt;
}

/// Where each team has a pool, this spares a pod the trial of all the others.
bool plainly_refuses(const ClusterOverlay& overlay, const NodePool& pool, const Pod& pod) {
  const auto repels = [&](const Taint& taint) {
    return taint.blocks_scheduling() && !tolerates(pod.spec->tolerations, taint);
  };
  return (unmet_selector_key(pool, *pod.spec) != nullptr &&
          overlay.profile_for(pod).runs(PluginId::NodeAffinity)) ||
         (std::ranges::any_of(pool.taints, repels) &&
          overlay.profile_for(pod).runs(PluginId::TaintToleration));
}

/// Empty if the node could be in any of several.
Symbol only_zone_of(const PoolNode& node) {
  const auto zones = ValueSet(known::kZone, node.requirements).listed();
  return zones && zones->size() == 1 ? zones->front() : Symbol();
}

}  // namespace

Resources Autoscaler::in_use(const ClusterOverlay& overlay, const NodePool& pool) const {
  Resources used = Resources::from(pool.used);
  if (!deleted_.empty() && !pool.used.empty()) {
    const NodeIndex& nodes = state_->cluster().nodes();
    for (const NodeId node : members_of(nodes, pool) & deleted_)
      used.add(nodes.allocatable(node), -1);
    used = Resources::from(used.as_list());  // None below zero.
  }
  for (const NodeId node : added_to(pool)) {
    const Resources& load = overlay.load(node).requested;
    used.add(least_charge(added_.at(node).machines, load).value_or(load));
  }
  return used;
}

NodeSet Autoscaler::counted_members(const ClusterOverlay& overlay, const NodePool& pool) const {
  const NodeIndex& nodes = state_->start().nodes();
  NodeSet members = members_of(overlay.nodes(), pool) & nodes.all();
  // A node that a plan outdates makes way for a new one.
  if (pool.description && pool.description->replaces) members &= nodes.matching(pool.requirements);
  // Once a node that Cluster Autoscaler is removing has gone, the group can add another.
  for (const auto& [taint, tainted] : nodes.taints()) {
    if (!tainted.meets(members)) continue;
    if (const auto known = vendors::transient_taint(taint.key);
        known && known->evicts && known->shows_autoscaler)
      members -= tainted;
  }
  return members;
}

std::vector<NodeId> Autoscaler::added_to(const NodePool& pool) const {
  return filtered(at_or_empty(added_by_pool_name_, pool.meta.name), [&](NodeId node) {
    const NodePool* own = added_.at(node).pool;
    return own == &pool || own->meta.id() == pool.meta.id();
  });
}

/// Whether the pool is at its maximum in the one zone that a new node must be in.
bool Autoscaler::fills_zone(const ClusterOverlay& overlay, const AddedNode& added) const {
  const NodePool& pool = *added.pool;
  if (added.zone.empty() || !pool.expected.max_nodes_per_zone) return false;
  const NodeSet present = counted_members(overlay, pool) &
                          overlay.nodes().topology(known::kZone).nodes_with(added.zone);
  return present.count() + std::ranges::count(added_to(pool), added.zone,
                                              [&](NodeId node) { return added_.at(node).zone; }) >=
         *pool.expected.max_nodes_per_zone;
}

/// Its refusal says nothing if the pool's own limit, or its state, is the reason.
std::optional<PoolRefusal> Autoscaler::skips(const ClusterOverlay& overlay, const NodePool& pool,
                                             const Pod& pod) const {
  if (!pool.ready) return PoolRefusal();
  if (pool.max_nodes || pool.expected.max_nodes) {
    const int64_t size = counted_members(overlay, pool).count() + std::ssize(added_to(pool));
    if (size >= pool.max_nodes.value_or(kUnlimited)) return PoolRefusal();
    if (size >= pool.expected.max_nodes.value_or(kUnlimited))
      return PoolRefusal{pool.expected.why_no_more};
  }
  return pool.is_karpenter ? karpenter_skips(*state_, overlay.nodes(), pool, pod)
                           : state_->cluster_autoscaler().skips(pod);
}

/// Why Cluster Autoscaler does not add a node that would take the pod.
std::optional<PoolRefusal> Autoscaler::group_refuses(ClusterOverlay& overlay, const NodePool& pool,
                                                     NodeId node, const Pod& pod) const {
  if (pool.is_karpenter) return std::nullopt;
  if (auto refusal = state_->cluster_autoscaler().passed_limit(overlay.nodes())) return refusal;
  if (!pool.expected.advertised || !added_to(pool).empty()) return std::nullopt;
  return misled_by_advertisement(overlay, *pool.expected.advertised, node, pod);
}

void Autoscaler::enforce_limits(ClusterOverlay& overlay, const Pod& pod) {
  if (added_.empty()) return;
  for (const NodePool* pool : state_->pools()) {
    if (pool->limits.empty() || plainly_refuses(overlay, *pool, pod)) continue;
    const Resources used = in_use(overlay, *pool);
    for (const NodeId node : added_to(*pool)) {
      const AddedNode& added = added_.at(node);
      std::optional<Resources> growth = least_charge(added.machines, load_with(overlay, node, pod));
      if (growth)
        growth->add(
            least_charge(added.machines, overlay.load(node).requested).value_or(Resources()), -1);
      const int64_t slots = growth && passed_limit(*pool, used, *growth).empty() ? kPodsPerNode : 0;
      if (overlay.nodes().allocatable(node).pods == slots) continue;
      auto changed = std::make_shared<Node>(overlay.nodes()[node]);
      changed->allocatable.pods = slots;
      overlay.edit_nodes().put(std::move(changed));
    }
  }
}

void Autoscaler::place_daemons(ClusterOverlay& overlay, const NodePool& pool, NodeId node) const {
  for (const Workload* set : state_->daemon_sets()) {
    const PodTemplate& daemon = set->pod_set().pod;
    const bool comes = daemon_nodes(overlay.nodes(), daemon).contains(node);
    if (!comes && !(pool.is_karpenter && karpenter_counts_daemon(pool, daemon))) continue;
    PodSpec spec = daemon.spec;
    apply_pod_defaults(spec);
    spec.priority = std::numeric_limits<int32_t>::max();  // An autoscaler counts on no preemption.
    // One that only has room kept for it is no neighbour.
    if (!comes) spec.terms = {};
    const Meta meta{.ns = set->meta.ns,
                    .name = fmt::format("{}-(new)", set->meta.name),
                    .labels = comes ? daemon.labels : Labels(),
                    .owner = {Symbol(name_of(Kind::DaemonSet)), Symbol(set->meta.name)}};
    overlay.place(std::make_shared<const Pod>(Pod{meta, seal(std::move(spec))}), node);
  }
}

/// For a node that holds its DaemonSets' pods. The refusal says nothing if all is well.
PoolRefusal Autoscaler::check_node(ClusterOverlay& overlay, const AddedNode& added, NodeId node,
                                   const Pod& pod) const {
  const Resources load = load_with(overlay, node, pod);
  const std::optional<Resources> charge = least_charge(added.machines, load);
  if (!charge) return too_small(added.machines, load, " with the DaemonSets' pods");
  if (const Symbol limit = passed_limit(*added.pool, in_use(overlay, *added.pool), *charge);
      !limit.empty())
    return {fmt::format("another node, with {} {}, would pass its limit of {}",
                        describe_amount(limit, charge->get(limit)), limit,
                        added.pool->limits.get(limit).str()),
            {},
            // No count cures it if one node alone is too much.
            passed_limit(*added.pool, {}, *charge) == limit && pod.requests().get(limit) > 0
                ? limit
                : Symbol()};
  if (!schedule::port_holders(overlay, pod, NodeSet::of(node)).empty())
    return {"a DaemonSet takes the pod's host port on each of its nodes", {"containers"}};
  return {};
}

/// The refusal says nothing where one of the scheduler's own rules is the reason.
std::variant<NodeId, PoolRefusal> Autoscaler::try_node(ClusterOverlay& overlay,
                                                       const NodePool& pool, PoolNode candidate,
                                                       const Pod& pod) {
  if (PoolRefusal refusal = pool.is_karpenter ? unnamed_label(candidate) : PoolRefusal();
      !refusal.why.empty())
    return refusal;
  const std::vector<Machine> offered = machines_for(
      state_->start().nodes(), pool, candidate.requirements, pod.requests(), kPodsPerNode);
  if (offered.empty())
    return PoolRefusal{"none of its instance types has the labels that the pod selects",
                       {pod.spec->node_terms ? "affinity" : "nodeSelector"}};
  AddedNode added{&pool, offered, only_zone_of(candidate)};
  if (fills_zone(overlay, added))
    return PoolRefusal{fmt::format("it may have at most {} in a zone",
                                   count_of(pool.expected.max_nodes_per_zone.value_or(0), "node"))};
  std::erase_if(added.machines, [&](const Machine& one) {
    return pods_that_fit(pod.requests(), one.allocatable) == 0;
  });
  if (added.machines.empty()) return too_small(offered, pod.requests(), "");
  if (auto refusal = pool.is_karpenter
                         ? karpenter_refuses(*state_, overlay, pool, pod, candidate, added.machines)
                         : std::nullopt)
    return std::move(*refusal);
  if (const Symbol* arch = added.machines.front().labels.find(known::kArch))
    candidate.labels[known::kArch] = *arch;

  const NodeId node = add_pool_node(overlay, pool, candidate, largest_of(added.machines));
  // To Karpenter, a DaemonSet's pod that is yet to come is no target of affinity.
  const bool lacks_target = pool.is_karpenter && !pod.spec->terms.affinity.empty() &&
                            !schedule::Filters(overlay, pod).passes(node);
  place_daemons(overlay, pool, node);
  PoolRefusal refusal = check_node(overlay, added, node, pod);
  if (refusal.why.empty() && schedule::Filters(overlay, pod).passes(node)) {
    refusal =
        lacks_target
            ? PoolRefusal{"Karpenter does not count on a DaemonSet's pod to meet the affinity",
                          {"affinity", "podAffinity"}}
            : group_refuses(overlay, pool, node, pod).value_or(PoolRefusal());
    if (refusal.why.empty()) {
      added_[node] = std::move(added);
      added_by_pool_name_[pool.meta.name].push_back(node);
      return node;
    }
  }
  for (const Pod* daemon : std::vector(overlay.load(node).pods)) overlay.remove({daemon, node});
  overlay.edit_nodes().clear(node);
  overlay.edit_nodes().release(node);
  return refusal;
}

std::optional<NodeId> Autoscaler::grow(ClusterOverlay& overlay, const PodPtr& pod,
                                       std::vector<PoolRefusal>& refusals) {
  refusals.clear();
  for (const NodePool* pool : state_->pools()) {
    if (plainly_refuses(overlay, *pool, *pod)) continue;
    std::optional<PoolRefusal> refusal = skips(overlay, *pool, *pod);
    for (PoolNode& candidate :
         refusal ? std::vector<PoolNode>()
                 : possible_nodes(overlay, *pool, {pod}, PoolView::Likely).nodes) {
      auto tried = try_node(overlay, *pool, std::move(candidate), *pod);
      if (const NodeId* node = std::get_if<NodeId>(&tried)) return *node;
      if (auto& why = std::get<PoolRefusal>(tried); !refusal && !why.why.empty())
        refusal = std::move(why);
    }
    if (!refusal) refusal = lacks_zone(*pool, *pod);
    if (!refusal) refusal = lacks_label(*pool, *pod->spec);
    if (refusal && !refusal->why.empty()) refusals.emplace_back(std::move(*refusal)).pool = pool;
  }
  return std::nullopt;
}

const Autoscaler::AddedNode* Autoscaler::added(NodeId node) const {
  const auto found = added_.find(node);
  return found != added_.end() ? &found->second : nullptr;
}

}  // namespace schedlint::predict
