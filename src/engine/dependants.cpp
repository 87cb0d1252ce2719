#include "engine/dependants.h"

#include <set>
#include <unordered_set>

#include "engine/live_release.h"
#include "predict/apply/applied_pod_set.h"
#include "predict/apply/owners.h"
#include "predict/pools/pool_nodes.h"

namespace schedlint::engine {
namespace {

/// What the changed objects are to a pod.
struct ChangedThings {
  NodeSet nodes;
  std::set<Symbol> namespaces;
  std::set<Symbol> priority_classes;
  std::set<Symbol> runtime_classes;
  bool has_node_or_pool = false;
  bool has_storage_class = false;

  void add(const NodeIndex& index, const ObjectChange& change) {
    const Meta& meta = change.manifest.meta();
    if (const auto node = meta.kind == Kind::Node ? index.find(Symbol(meta.name)) : std::nullopt)
      nodes.insert(*node);
    if (const auto* pool = std::get_if<NodePool>(change.before.get()))
      nodes |= predict::members_of(index, *pool);
    if (!meta.ns.empty()) namespaces.insert(meta.ns);
    if (meta.kind == Kind::PriorityClass) priority_classes.emplace(meta.name);
    if (meta.kind == Kind::RuntimeClass) runtime_classes.emplace(meta.name);
    has_node_or_pool |= meta.kind == Kind::Node || meta.kind == Kind::NodePool;
    has_storage_class |= meta.kind == Kind::StorageClass;
  }

  bool are_used_by(const Symbol& ns, const PodSpec& spec,
                   const std::vector<PodVolume>& volumes) const {
    return namespaces.contains(ns) || priority_classes.contains(spec.priority_class) ||
           runtime_classes.contains(spec.runtime_class) || (has_storage_class && !volumes.empty());
  }
};

/// An operator is about to replace these, so they say nothing of its next pods.
std::unordered_set<const Pod*> outdated_operated_pods(const predict::AppliedState& state) {
  std::unordered_set<const Pod*> outdated;
  for (const Manifest* manifest : state.manifests()) {
    for (size_t index = 0;
         manifest->meta().kind == Kind::Custom && index < manifest->pod_sets().size(); ++index) {
      const predict::AppliedPodSet applied = predict::apply_pod_set(state, *manifest, index);
      for (const predict::OwnPod& own : applied.pods) {
        if (!own.current) outdated.insert(own.pod);
      }
    }
  }
  return outdated;
}

Manifest next_form(const predict::AppliedState& state, Workload live) {
  if (const Manifest* written = state.manifest_of(live.meta);
      written != nullptr && written->unknown_value.empty())
    live.pod_sets = {predict::apply_pod_set(state, *written, 0).set};
  return {.object = share(afresh(std::move(live))), .is_whole = true};
}

}  // namespace

std::vector<Manifest> dependants_of(const predict::AppliedState& state,
                                    const std::vector<ObjectChange>& changes) {
  const Cluster& cluster = state.cluster();
  ChangedThings changed;
  for (const ObjectChange& change : changes) changed.add(cluster.nodes(), change);
  const std::unordered_set<const Pod*> outdated = outdated_operated_pods(state);

  std::vector<Manifest> dependants;
  std::unordered_set<const Workload*> seen;
  std::set<std::tuple<Symbol, Symbol, const PodSpec*>> sampled;
  const auto add = [&](const Workload& live) {
    if (seen.insert(&live).second && !live.meta.deleting && !state.plan().prunes(live.meta))
      dependants.push_back(next_form(state, live));
  };
  for (const NodeId node : cluster.nodes().all()) {
    for (const Pod* pod : cluster.loads()[node].pods) {
      const Meta& meta = pod->meta;
      // A DaemonSet follows its nodes, wherever they are.
      const bool loses_node = changed.nodes.contains(node) && !meta.owner.is(Kind::DaemonSet);
      if (!(loses_node || changed.are_used_by(meta.ns, *pod->spec, pod->volumes)) ||
          meta.deleting || meta.owner.empty() || meta.owner.is(Kind::Node) ||
          meta.owner.is(Kind::Job) || outdated.contains(pod))
        continue;
      if (const Workload* controller = predict::controller_of(cluster, *pod)) {
        add(*controller);
      } else if (sampled.emplace(meta.ns, meta.owner.name, pod->spec.get()).second ||
                 !pod->volumes.empty()) {
        dependants.push_back({.object = share(as_workload(*pod)), .is_whole = true});
      }
    }
  }
  for (const Workload* cron : cluster.objects().list<Workload>({}, Kind::CronJob)) {
    const PodTemplate& pod = cron->pod_set().pod;
    if (!cron->pod_set().paused &&
        (changed.has_node_or_pool || changed.are_used_by(cron->meta.ns, pod.spec, pod.volumes)))
      add(*cron);
  }
  return dependants;
}

}  // namespace schedlint::engine
