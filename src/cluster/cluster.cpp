#include "cluster/cluster.h"
#include "vendors/vendors.h"

namespace schedlint {

void Cluster::add(Pod pod) {
  // Replicas share one spec. Those with labels of their own tend to arrive in a row.
  if (const auto latest = latest_spec_.lock(); latest != pod.spec) {
    const PodGroup* group = placed_.group_like(pod);
    const auto& candidate = group != nullptr ? group->sample().spec : latest;
    if (candidate && *candidate == *pod.spec) pod.spec = candidate;
    latest_spec_ = pod.spec;
  }
  add(std::make_shared<const Pod>(std::move(pod)));
}

void Cluster::note_unknown_value(const Meta& meta) {
  if (meta.has_unknown_value) {
    with_unknown_values_[meta.id()] = meta;
  } else if (!with_unknown_values_.empty()) {
    with_unknown_values_.erase(meta.id());
  }
}

void Cluster::add(const PodPtr& stored) {
  note_unknown_value(stored->meta);
  erase_pod(stored->meta.ns, stored->meta.name);
  pods_[stored->meta.ns].insert(stored);
  if (stored->finished) return;
  if (stored->node_name.empty()) {
    waiting_.push_back(stored.get());
    waiting_by_labels_.add({stored.get(), 0});
    if (!stored->nominated_node.empty()) nominated_.push_back(stored.get());
    return;
  }
  if (vendors::autoscaler_in(stored->meta.labels, *stored->spec) != nullptr)
    autoscalers_.emplace(Kind::Pod, stored->meta.ns, stored->meta.name);
  const NodeId node = nodes_.reserve(stored->node_name);
  loads_.resize(nodes_.id_limit());
  loads_[node].add(*stored);
  placed_.add({stored.get(), node});
}

void Cluster::add(ObjectPtr object) {
  note_unknown_value(meta_of(*object));
  if (const auto* node = object_as<Node>(object.get())) {
    nodes_.put({object, node});
    loads_.resize(nodes_.id_limit());
    return;
  }
  if (const auto* workload = object_as<Workload>(object.get());
      workload != nullptr && workload->meta.kind == Kind::Deployment) {
    const PodTemplate& pod = workload->pod_set().pod;
    if (vendors::autoscaler_in(pod.labels, pod.spec) != nullptr)
      autoscalers_.emplace(Kind::Deployment, workload->meta.ns, workload->meta.name);
  }
  objects_.put(std::move(object));
}

void Cluster::erase(Kind kind, const Symbol& ns, std::string_view name) {
  if (!with_unknown_values_.empty()) with_unknown_values_.erase({name_of(kind), ns.view(), name});
  if (!autoscalers_.empty()) autoscalers_.erase({kind, ns, std::string(name)});
  if (kind == Kind::Pod) {
    erase_pod(ns, name);
  } else if (kind != Kind::Node) {
    objects_.erase(kind, ns.view(), name);
  } else if (const std::optional<NodeId> node = nodes_.find(Symbol(name))) {
    nodes_.clear(*node);
    release_if_unused(*node);
  }
}

void Cluster::erase_pod(const Symbol& ns, std::string_view name) {
  const Pod* pod = find_pod(ns, name);
  if (pod == nullptr) return;
  if (pod->node_name.empty() && !pod->finished) {
    std::erase(waiting_, pod);
    waiting_by_labels_.remove({pod, 0});
    std::erase(nominated_, pod);
  } else if (!pod->finished) {
    const NodeId node = nodes_.reserve(pod->node_name);
    loads_[node].remove(*pod);
    placed_.remove({pod, node});
    release_if_unused(node);
  }
  const auto in_namespace = pods_.find(ns);
  in_namespace->second.erase(name);
  if (in_namespace->second.empty()) pods_.erase(in_namespace);
}

void Cluster::release_if_unused(NodeId node) {
  if (!loads_[node].pods.empty()) return;
  loads_[node] = {};
  if (!nodes_.all().contains(node)) nodes_.release(node);
}

void Cluster::declare_server(ServerInfo server) {
  if (!server.version.empty()) server_.version = std::move(server.version);
  if (!server.api_versions.empty()) server_.api_versions = std::move(server.api_versions);
  if (!server.cluster_scoped.empty()) server_.cluster_scoped = std::move(server.cluster_scoped);
  declared_minor_ = schedlint::minor_version(server_.version);
}

bool Cluster::withholds(Kind kind) const {
  if (is_forbidden(kind)) return true;
  return !knows(kind) && info(kind).captured <= Captured::InSnapshot &&
         std::ranges::any_of(all_kinds(), [&](const KindInfo& row) {
           return row.is_workload && row.kind != Kind::Pod && knows(row.kind);
         });
}

std::vector<const Pod*> Cluster::pods_selected_by(const Selector& selector,
                                                  const Symbol& ns) const {
  std::vector<const PodGroup*> groups;
  placed_.find_selected(selector, ns, groups);
  waiting_by_labels_.find_selected(selector, ns, groups);
  std::vector<const Pod*> found;
  for (const PodGroup* group : groups) {
    for (const Placement member : group->members) found.push_back(member.pod);
  }
  return found;
}

std::vector<Symbol> Cluster::pod_namespaces() const {
  std::vector<Symbol> names = transformed(pods_, [](const auto& entry) { return entry.first; });
  std::ranges::sort(names);
  return names;
}

const Pod* Cluster::find_pod(const Symbol& ns, std::string_view name) const {
  const PodPtr* found = pods_in(ns).find(name);
  return found != nullptr ? found->get() : nullptr;
}

}  // namespace schedlint
