#include "predict/apply/owners.h"

#include "model/well_known.h"

namespace schedlint::predict {

const Workload* controller_of(const Cluster& cluster, const Pod& pod) {
  const Catalog& live = cluster.objects();
  const Meta& meta = pod.meta;
  const Workload* owner = live.find_workload(meta.ns, meta.owner);
  if (!meta.owner.is(Kind::ReplicaSet)) return owner;
  const std::string_view name = meta.owner.name.view();
  const Workload* deployment = nullptr;
  if (owner != nullptr && owner->meta.owner.is(Kind::Deployment)) {
    deployment = live.find_workload(meta.ns, owner->meta.owner);
  } else if (owner == nullptr && meta.labels.contains(known::kPodTemplateHash)) {
    deployment = live.find<Workload>(meta.ns, name.substr(0, name.rfind('-')), Kind::Deployment);
  }
  return deployment != nullptr ? deployment : owner;
}

Meta workload_of(const Cluster& cluster, const Pod& pod) {
  if (const Workload* controller = controller_of(cluster, pod)) return controller->meta;
  const Owner& owner = pod.meta.owner;
  if (owner.empty() || owner.is(Kind::Node)) return pod.meta;
  return {
      .kind = Kind::Custom, .custom_kind = owner.kind, .ns = pod.meta.ns, .name = owner.name.str()};
}

}  // namespace schedlint::predict
