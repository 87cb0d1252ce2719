#include "predict/apply/owners.h"

#include "model/well_known.h"
#include "predict/apply/applied_pod_set.h"

namespace schedlint::predict {

const Workload* controller_of(const Cluster& cluster, const Pod& pod) {
  const auto find = [&](Kind kind, std::string_view name) {
    return cluster.objects().find<Workload>(pod.meta.ns, name, kind);
  };
  const std::optional<Kind> kind = kind_named(pod.meta.owner.kind.view());
  if (!kind || !is_workload(*kind)) return nullptr;
  const std::string_view name = pod.meta.owner.name.view();
  const Workload* owner = find(*kind, name);
  if (kind != Kind::ReplicaSet) return owner;
  const Workload* deployment = nullptr;
  if (owner != nullptr && owner->meta.owner.is(Kind::Deployment)) {
    deployment = find(Kind::Deployment, owner->meta.owner.name.view());
  } else if (owner == nullptr && pod.meta.labels.contains(known::kPodTemplateHash)) {
    deployment = find(Kind::Deployment, name.substr(0, name.rfind('-')));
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

const Revision* retired_owner_of(const Cluster& cluster, const Pod& pod) {
  return pod.meta.owner.is(Kind::ReplicaSet)
             ? cluster.objects().find<Revision>(pod.meta.ns, pod.meta.owner.name.view(),
                                                Kind::ReplicaSet)
             : nullptr;
}

const PodTemplate* template_that_made(const Cluster& cluster, const Pod& pod) {
  if (const Revision* retired = retired_owner_of(cluster, pod)) {
    const auto* deployment = cluster.objects().find<Workload>(
        pod.meta.ns, retired->meta.owner.name.view(), Kind::Deployment);
    return deployment != nullptr &&
                   deployment->pod_set().template_leaves == retired->template_leaves
               ? &deployment->pod_set().pod
               : nullptr;
  }
  const std::optional<Kind> kind = kind_named(pod.meta.owner.kind.view());
  const Workload* owner =
      kind && is_workload(*kind)
          ? cluster.objects().find<Workload>(pod.meta.ns, pod.meta.owner.name.view(), *kind)
          : nullptr;
  if (owner == nullptr) return nullptr;
  const Symbol& label = owner->pod_set().traits().revision_label;
  return label.empty() || pod.meta.labels.get(label) == latest_revision(*owner)
             ? &owner->pod_set().pod
             : nullptr;
}

std::vector<Toleration> unexplained_tolerations(const Cluster& cluster, const Pod& pod,
                                                const PodTemplate* source, const PodSpec& next) {
  // A class that its template does not name was itself added by admission.
  const bool names_class =
      source == nullptr || source->spec.runtime_class == pod.spec->runtime_class;
  const auto* runtime =
      names_class ? cluster.objects().find<RuntimeClass>(pod.spec->runtime_class.view()) : nullptr;
  const auto requests = [](const PodSpec& spec, const Symbol& name) {
    return std::ranges::any_of(spec.all_containers(), [&](const Container* one) {
      return one->resources.requests.contains(name) || one->resources.limits.contains(name);
    });
  };
  std::vector<Toleration> found;
  for (const Toleration& one : pod.spec->tolerations) {
    const bool is_explained = one.key.view().starts_with("node.kubernetes.io/") ||
                              (source != nullptr && contains(source->spec.tolerations, one)) ||
                              (runtime != nullptr && contains(runtime->tolerations, one));
    // One for a device goes with the request for that device.
    if (!is_explained && (!requests(*pod.spec, one.key) || requests(next, one.key)))
      found.push_back(one);
  }
  return found;
}

}  // namespace schedlint::predict
