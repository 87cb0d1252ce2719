#include "model/kinds.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace schedlint {
namespace {

constexpr KindInfo controller(Kind kind, std::string_view name, std::string_view api_version,
                              std::string_view resource) {
  return {kind,
          name,
          api_version,
          resource,
          Scope::Namespace,
          Captured::InSnapshot,
          "updates of live workloads",
          "",
          true};
}

// Nodes come first and pods last, so that what a pod refers to has been listed before it.
// clang-format off
constexpr auto kKinds = std::to_array<KindInfo>({
    {Kind::Node, "Node", "v1", "nodes", Scope::Cluster, Captured::InShape,
     "nodes outside the known pools",
     "spec{ taints{ key value effect } unschedulable } status{ allocatable declaredFeatures ~images }"},
    {Kind::Namespace, "Namespace", "v1", "namespaces", Scope::Cluster, Captured::InShape,
     "namespace selectors", ""},
    {Kind::PriorityClass, "PriorityClass", "scheduling.k8s.io/v1", "priorityclasses",
     Scope::Cluster, Captured::InShape, "whether a priority class exists, and its value",
     "value globalDefault preemptionPolicy"},
    {Kind::RuntimeClass, "RuntimeClass", "node.k8s.io/v1", "runtimeclasses",
     Scope::Cluster, Captured::InShape, "whether a runtime class exists, and what it adds",
     "overhead scheduling"},
    {Kind::LimitRange, "LimitRange", "v1", "limitranges", Scope::Namespace, Captured::InShape,
     "namespace limits", "spec"},
    {Kind::ResourceQuota, "ResourceQuota", "v1", "resourcequotas",
     Scope::Namespace, Captured::InShape, "namespace limits", "spec status{ ~used }"},
    {Kind::PodDisruptionBudget, "PodDisruptionBudget", "policy/v1", "poddisruptionbudgets",
     Scope::Namespace, Captured::InSnapshot, "disruption budgets",
     "spec status{ currentHealthy desiredHealthy disruptionsAllowed disruptedPods }"},
    {Kind::Service, "Service", "v1", "services", Scope::Namespace, Captured::InSnapshot,
     "the default spread", "spec{ selector }"},
    {Kind::PersistentVolume, "PersistentVolume", "v1", "persistentvolumes",
     Scope::Cluster, Captured::InShape, "volumes",
     "spec{ accessModes capacity claimRef{ name namespace } csi{ driver volumeHandle } "
     "nodeAffinity storageClassName volumeAttributesClassName volumeMode "
     "awsElasticBlockStore{ volumeID } azureDisk{ diskName } cinder{ volumeID } "
     "gcePersistentDisk{ pdName } portworxVolume{ volumeID } "
     "vsphereVolume{ volumePath } iscsi{ lun } fc{ lun } rbd{ image } } status{ phase }"},
    {Kind::PersistentVolumeClaim, "PersistentVolumeClaim", "v1", "persistentvolumeclaims",
     Scope::Namespace, Captured::InShape, "volumes",
     "spec{ accessModes resources selector storageClassName volumeAttributesClassName volumeMode "
     "volumeName } status{ phase }"},
    {Kind::StorageClass, "StorageClass", "storage.k8s.io/v1", "storageclasses",
     Scope::Cluster, Captured::InShape, "volumes",
     "metadata{ creationTimestamp } provisioner volumeBindingMode allowedTopologies"},
    {Kind::CSINode, "CSINode", "storage.k8s.io/v1", "csinodes", Scope::Cluster, Captured::InShape,
     "volumes", "spec{ drivers{ name allocatable } }"},
    {Kind::CSIDriver, "CSIDriver", "storage.k8s.io/v1", "csidrivers",
     Scope::Cluster, Captured::InShape, "volumes", "spec{ attachRequired storageCapacity }"},
    {Kind::CSIStorageCapacity, "CSIStorageCapacity", "storage.k8s.io/v1", "csistoragecapacities",
     Scope::Namespace, Captured::InSnapshot, "volumes",
     "storageClassName nodeTopology capacity maximumVolumeSize"},
    {Kind::VolumeAttachment, "VolumeAttachment", "storage.k8s.io/v1", "volumeattachments",
     Scope::Cluster, Captured::InSnapshot, "volumes",
     "spec{ nodeName source{ persistentVolumeName } }"},
    {Kind::DeviceClass, "DeviceClass", "resource.k8s.io/v1", "deviceclasses",
     Scope::Cluster, Captured::InShape, "devices",
     "metadata{ creationTimestamp } spec{ selectors extendedResourceName }"},
    {Kind::ResourceSlice, "ResourceSlice", "resource.k8s.io/v1", "resourceslices",
     Scope::Cluster, Captured::InShape, "devices", "spec"},
    {Kind::ResourceClaimTemplate, "ResourceClaimTemplate", "resource.k8s.io/v1",
     "resourceclaimtemplates", Scope::Namespace, Captured::InShape, "devices",
     "spec{ spec{ devices{ requests constraints } } }"},
    {Kind::ResourceClaim, "ResourceClaim", "resource.k8s.io/v1", "resourceclaims",
     Scope::Namespace, Captured::InSnapshot, "which devices are taken",
     "spec{ devices{ requests constraints } } "
     "status{ allocation{ devices{ results } nodeSelector } reservedFor{ resource name } }"},
    {Kind::DeviceTaintRule, "DeviceTaintRule", "resource.k8s.io/v1", "devicetaintrules",
     Scope::Cluster, Captured::InSnapshot, "taints on devices", "spec"},
    {Kind::HorizontalPodAutoscaler, "HorizontalPodAutoscaler", "autoscaling/v1",
     "horizontalpodautoscalers", Scope::Namespace, Captured::InSnapshot, "autoscaled counts",
     "spec{ scaleTargetRef minReplicas maxReplicas }"},
    {Kind::NodePool, "NodePool", "karpenter.sh/v1", "nodepools", Scope::Cluster, Captured::InShape,
     "nodes that Karpenter can add",
     "spec{ limits replicas weight template{ metadata{ labels } "
     "spec{ nodeClassRef requirements startupTaints taints } } } "
     "status{ ~resources conditions{ type status } }"},
    {Kind::ConfigMap, "ConfigMap", "v1", "configmaps", Scope::Namespace, Captured::InShape,
     "whether Cluster Autoscaler runs", "", false, "cluster-autoscaler-status"},
    controller(Kind::CronJob, "CronJob", "batch/v1", "cronjobs"),
    controller(Kind::Job, "Job", "batch/v1", "jobs"),
    controller(Kind::DaemonSet, "DaemonSet", "apps/v1", "daemonsets"),
    controller(Kind::StatefulSet, "StatefulSet", "apps/v1", "statefulsets"),
    controller(Kind::ReplicationController, "ReplicationController", "v1",
               "replicationcontrollers"),
    controller(Kind::ReplicaSet, "ReplicaSet", "apps/v1", "replicasets"),
    controller(Kind::Deployment, "Deployment", "apps/v1", "deployments"),
    {Kind::Pod, "Pod", "v1", "pods", Scope::Namespace, Captured::InSnapshot,
     "room, ports and affinity among running pods", "", true},
    {Kind::ControllerRevision, "ControllerRevision", "apps/v1", "controllerrevisions",
     Scope::Namespace, Captured::InWebhook, "rollbacks", ""},
    {Kind::PodGroup, "PodGroup", "scheduling.k8s.io/v1beta1", "podgroups",
     Scope::Namespace, Captured::Never, "gang scheduling", "spec{ schedulingPolicy }"},
    {Kind::Workload, "Workload", "scheduling.k8s.io/v1alpha1", "workloads",
     Scope::Namespace, Captured::Never, "gang scheduling", "spec{ podGroups }"},
    {Kind::Custom, "(custom)", "v1", "", Scope::Namespace, Captured::Never,
     "live custom resources", "", true},
});
// clang-format on

constexpr auto kRowByKind = [] {
  std::array<const KindInfo*, kKinds.size()> rows{};
  for (const KindInfo& row : kKinds) rows.at(static_cast<size_t>(row.kind)) = &row;
  return rows;
}();
static_assert(std::ranges::count(kRowByKind, nullptr) == 0, "a kind has two rows, or none");

}  // namespace

std::string_view KindInfo::group() const {
  const size_t slash = api_version.find('/');
  return slash == std::string_view::npos ? "" : api_version.substr(0, slash);
}

std::span<const KindInfo> all_kinds() { return kKinds; }

const KindInfo& info(Kind kind) { return *kRowByKind.at(static_cast<size_t>(kind)); }

std::optional<Kind> kind_named(std::string_view name) {
  // From the end, since most objects are pods.
  for (const KindInfo& row : kKinds | std::views::reverse) {
    if (row.name == name && row.kind != Kind::Custom) return row.kind;
  }
  return std::nullopt;
}

}  // namespace schedlint
