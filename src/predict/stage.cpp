#include "predict/stage.h"

#include "predict/autoscaler_signs.h"
#include "predict/priority_classes.h"

namespace schedlint::predict {
namespace {

/// An apply leaves alone what controllers have recorded on the live object.
struct KeepLiveState {
  const Trial& trial;

  template <typename T>
  const T* live(const T& object) const {
    return trial.base().objects().find<T>(object.meta.ns, object.meta.name);
  }
  void operator()(Claim& claim) const {
    if (const Claim* old = live(claim)) claim = *old;
  }
  void operator()(Volume& volume) const {
    const Volume* old = live(volume);
    if (old == nullptr) return;
    volume.available = old->available;
    if (volume.claim.empty()) volume.claim = old->claim;
  }
  void operator()(Namespace& ns) const {
    const Namespace* old = live(ns);
    if (old == nullptr) return;
    for (const auto& [key, value] : old->meta.labels) ns.meta.labels.set_if_absent(key, value);
  }
  void operator()(ResourceQuota& quota) const {
    if (const ResourceQuota* old = live(quota)) quota.used = old->used;
  }
  void operator()(NodePool& pool) const {
    if (const NodePool* old = live(pool)) pool.used = old->used;
  }
  void operator()(StorageClass& storage_class) const {
    const StorageClass* old = live(storage_class);
    storage_class.meta.created = old != nullptr ? old->meta.created : kUnlimited;
  }
  void operator()(PriorityClass& priority) const {
    const PriorityClass* old = live(priority);
    if (old != nullptr && !priority.preempts) priority.preempts = old->preempts;
  }
  void operator()(DisruptionBudget& budget) const {
    budget.disruptions_allowed = disruptions_allowed(budget, trial);
  }
  void operator()(auto& /*stateless*/) const {}
};

/// Manifests lie in one array, in file order. Null comes after nothing.
bool comes_after(const Manifest* object, const Manifest& workload) {
  return std::greater<const Manifest*>()(object, &workload);
}

}  // namespace

int64_t disruptions_allowed(const DisruptionBudget& budget, const Trial& trial) {
  if (!budget.selector) return 0;
  int64_t expected = 0;
  int64_t healthy = 0;
  for (const PodGroup* group : trial.groups_selected_by(*budget.selector, budget.meta.ns)) {
    trial.for_each_member(*group, [&](Placement member) {
      ++expected;
      healthy += member.pod->ready ? 1 : 0;
    });
  }
  int64_t needed = budget.min_available ? budget.min_available->rounded_up(expected) : 0;
  if (budget.max_unavailable) needed = expected - budget.max_unavailable->rounded_up(expected);
  return std::max<int64_t>(healthy - needed, 0);
}

bool is_refused(const FieldProblem& problem, const Cluster& cluster) {
  using Sort = FieldProblem::Sort;
  if (problem.sort == Sort::Unsupported) {
    return cluster.minor_version() != 0 && cluster.minor_version() <= kModelledMinor;
  }
  return problem.sort == Sort::Invalid || problem.sort == Sort::Missing;
}

Stage::Stage(const Cluster& cluster, const Release& release, const Assumptions& assumptions,
             std::function<void()> checkpoint)
    : release_(release),
      assumptions_(assumptions),
      checkpoint_(std::move(checkpoint)),
      objects_(&cluster.objects()),
      start_(cluster, objects_) {
  choose_manifests();
  for (const Manifest* manifest : manifests_) apply(*manifest);

  pools_ = objects_.list<NodePool>();
  for (const NodePool& declared : assumptions.node_pools) pools_.push_back(&declared);
  std::erase_if(pools_, [](const NodePool* pool) { return pool->meta.deleting; });
  std::ranges::stable_sort(pools_, std::greater(), &NodePool::weight);
  unknown_autoscaler_ = sign_of_unknown_autoscaler(start_, assumptions);
}

void Stage::choose_manifests() {
  for (const Manifest& manifest : release_.manifests) {
    manifests_.push_back(&manifest);
    // A `generateName` gives a new object each time.
    const std::string& name = manifest.meta().name;
    if (name.empty() || name.ends_with('-')) continue;
    const Manifest*& holder = by_id_[manifest.meta().id()];
    if (holder != nullptr) duplicates_.push_back({holder, &manifest});
    holder = &manifest;
  }
  std::erase_if(manifests_, [&](const Manifest* manifest) {
    const auto holder = by_id_.find(manifest->meta().id());
    return holder != by_id_.end() && holder->second != manifest;
  });
}

void Stage::apply(const Manifest& manifest) {
  if (manifest.as<Workload>() != nullptr ||
      std::ranges::any_of(manifest.problems,
                          [&](const FieldProblem& one) { return is_refused(one, cluster()); })) {
    return;
  }
  if (manifest.as<Node>() != nullptr) {
    apply_node(manifest);
    return;
  }
  if (manifest.as<Namespace>() != nullptr) note_namespace_labels(manifest);
  const auto* priority = manifest.as<PriorityClass>();
  if (priority != nullptr && class_fault(*priority, cluster(), manifests_)) return;
  Object object = *manifest.object;
  std::visit(KeepLiveState{start_}, object);
  const ObjectPtr applied = share(std::move(object));
  if (const auto* claim = std::get_if<Claim>(applied.get())) claims_.push_back(claim);
  objects_.put(applied);
}

void Stage::apply_node(const Manifest& manifest) {
  const Node& written = *manifest.as<Node>();
  Node node = written;
  if (const std::optional<NodeId> live = start_.nodes().find(Symbol(written.meta.name))) {
    const Node& old = start_.nodes()[*live];
    node = old;
    for (const auto& [key, value] : written.meta.labels) node.meta.labels[key] = value;
    if (written.lists_taints) node.taints = written.taints;
    node.cordoned |= written.cordoned;
    if (node.meta.labels != old.meta.labels || node.taints != old.taints)
      last_node_change_ = &manifest;
  } else {
    last_node_change_ = &manifest;
  }
  edited_nodes_.insert(start_.edit_nodes().put(std::make_shared<const Node>(std::move(node))));
}

const Manifest* Stage::manifest_of(const Meta& object) const {
  const auto found = by_id_.find(object.id());
  return found != by_id_.end() ? found->second : nullptr;
}

void Stage::note_namespace_labels(const Manifest& manifest) {
  const Labels& written = manifest.meta().labels;
  const auto* live = cluster().objects().find<Namespace>(manifest.meta().name);
  if (live == nullptr) return;
  for (const auto& [key, value] : written) {
    const Symbol* old = live->meta.labels.find(key);
    if (old == nullptr || *old != value) last_namespace_label_change_[key] = &manifest;
  }
  for (const auto& [key, value] : live->meta.labels) {
    if (!written.contains(key)) append_unique(omitted_namespace_labels_, key);
  }
}

bool Stage::changes_nodes_after(const Manifest& workload) const {
  return comes_after(last_node_change_, workload);
}

bool Stage::unsettles_namespace_label(const Manifest& workload, const Symbol& key) const {
  const auto change = last_namespace_label_change_.find(key);
  return contains(omitted_namespace_labels_, key) ||
         (change != last_namespace_label_change_.end() && comes_after(change->second, workload));
}

bool Stage::outruns(const Manifest& workload, const Meta& object, Reading reading) const {
  return (reading == Reading::Alternative || workload.meta().kind == Kind::Pod) &&
         comes_after(manifest_of(object), workload);
}

}  // namespace schedlint::predict
