#include "model/kinds.h"
#include "model/text.h"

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

constexpr KindInfo admission_kind(Kind kind, std::string_view name, std::string_view api_version,
                                  std::string_view resource, Scope scope,
                                  std::string_view stored_fields,
                                  std::string_view older_versions = {}) {
  return {kind,
          name,
          api_version,
          resource,
          scope,
          Captured::InShape,
          "what admission does to pods",
          stored_fields,
          false,
          {},
          older_versions,
          kind != Kind::VerticalPodAutoscaler};
}

constexpr std::string_view kAdmissionApi = "admissionregistration.k8s.io/v1";
constexpr std::string_view kBetaAndAlpha = "v1beta1 v1alpha1";
// A webhook's URL may hold a token, and its certificate is of no use here.
constexpr std::string_view kWebhookFields =
    "webhooks{ name rules namespaceSelector objectSelector matchConditions failurePolicy "
    "clientConfig{ service{ namespace name } } }";
constexpr std::string_view kPolicyFields =
    "spec{ matchConstraints matchConditions variables mutations failurePolicy reinvocationPolicy "
    "paramKind validations{ expression message messageExpression } }";
constexpr std::string_view kBindingFields = "spec{ policyName matchResources validationActions }";
constexpr std::string_view kKyvernoFields =
    "metadata{ annotations{ pod-policies.kyverno.io/autogen-controllers } } spec{ admission "
    "applyRules rules{ name match exclude preconditions generate{ kind foreach{ kind } } "
    "mutate{ patchStrategicMerge patchesJson6902 targets{ kind } "
    "foreach{ list preconditions patchStrategicMerge patchesJson6902 foreach{ list } } } } }";
constexpr std::string_view kGatekeeperFields =
    "spec{ applyTo match location parameters{ operation pathTests values assign{ value } } }";

constexpr std::string_view kGroupsDecide = "nodes that a node group can add";

/// Cluster API's groups and OpenShift's, which share their annotations.
constexpr KindInfo machine_group(Kind kind, std::string_view name, std::string_view api_version,
                                 std::string_view resource) {
  return {kind,
          name,
          api_version,
          resource,
          Scope::Namespace,
          Captured::InShape,
          kGroupsDecide,
          "metadata{ annotations{ cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size "
          "capacity.cluster-autoscaler.kubernetes.io/cpu "
          "capacity.cluster-autoscaler.kubernetes.io/memory "
          "capacity.cluster-autoscaler.kubernetes.io/ephemeral-disk "
          "capacity.cluster-autoscaler.kubernetes.io/maxPods "
          "capacity.cluster-autoscaler.kubernetes.io/gpu-type "
          "capacity.cluster-autoscaler.kubernetes.io/gpu-count "
          "capacity.cluster-autoscaler.kubernetes.io/labels "
          "capacity.cluster-autoscaler.kubernetes.io/taints "
          "machine.openshift.io/cluster-api-autoscaler-node-group-max-size "
          "machine.openshift.io/vCPU machine.openshift.io/memoryMb machine.openshift.io/GPU } } "
          "spec{ replicas template{ metadata{ labels } spec{ metadata{ labels } "
          "taints{ key value effect } providerSpec{ value{ instanceType machineType vmSize zone "
          "placement{ availabilityZone } } } } } }",
          false,
          {},
          kind == Kind::MachineSet ? "" : "v1beta1"};
}

// Nodes come first and pods last, so that what a pod refers to has been listed before it.
// clang-format off
constexpr auto kKinds = std::to_array<KindInfo>({
    {Kind::Node, "Node", "v1", "nodes", Scope::Cluster, Captured::InShape,
     "nodes outside the known pools",
     "metadata{ annotations{ cluster.x-k8s.io/cluster-namespace cluster.x-k8s.io/owner-kind "
     "cluster.x-k8s.io/owner-name machine.openshift.io/machine } } "
     "spec{ taints{ key value effect } unschedulable } status{ allocatable declaredFeatures ~images "
     "runtimeHandlers{ name features{ userNamespaces } } ~conditions{ type status } }"},
    {Kind::Namespace, "Namespace", "v1", "namespaces", Scope::Cluster, Captured::InShape,
     "namespace selectors",
     "metadata{ annotations{ linkerd.io/inject config.linkerd.io/proxy-cpu-request config.linkerd.io/proxy-cpu-limit "
     "config.linkerd.io/proxy-memory-request config.linkerd.io/proxy-memory-limit } }"},
    {Kind::PriorityClass, "PriorityClass", "scheduling.k8s.io/v1", "priorityclasses",
     Scope::Cluster, Captured::InShape, "whether a priority class exists, and its value",
     "value globalDefault preemptionPolicy"},
    {Kind::RuntimeClass, "RuntimeClass", "node.k8s.io/v1", "runtimeclasses",
     Scope::Cluster, Captured::InShape, "whether a runtime class exists, and what it adds",
     "handler overhead scheduling"},
    {Kind::LimitRange, "LimitRange", "v1", "limitranges", Scope::Namespace, Captured::InShape,
     "quotas and LimitRanges", "spec"},
    {Kind::ResourceQuota, "ResourceQuota", "v1", "resourcequotas",
     Scope::Namespace, Captured::InShape, "quotas and LimitRanges", "spec status{ ~used }"},
    {Kind::PodDisruptionBudget, "PodDisruptionBudget", "policy/v1", "poddisruptionbudgets",
     Scope::Namespace, Captured::InSnapshot, "disruption budgets",
     "spec status{ currentHealthy desiredHealthy disruptionsAllowed disruptedPods }"},
    {Kind::Service, "Service", "v1", "services", Scope::Namespace, Captured::InSnapshot,
     "default topology spread constraints", "spec{ selector }"},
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
     "metadata{ creationTimestamp } provisioner volumeBindingMode allowedTopologies "
     "allowVolumeExpansion reclaimPolicy"},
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
     "horizontalpodautoscalers", Scope::Namespace, Captured::InSnapshot, "autoscaled replicas",
     "spec{ scaleTargetRef minReplicas maxReplicas }"},
    {Kind::NodePool, "NodePool", "karpenter.sh/v1", "nodepools", Scope::Cluster, Captured::InShape,
     "nodes that Karpenter can add",
     "spec{ limits replicas weight template{ metadata{ labels } "
     "spec{ nodeClassRef requirements startupTaints taints } } } "
     "status{ ~resources conditions{ type status } }"},
    {Kind::EC2NodeClass, "EC2NodeClass", "karpenter.k8s.aws/v1", "ec2nodeclasses",
     Scope::Cluster, Captured::InShape, "nodes that Karpenter can add",
     "spec{ subnetSelectorTerms amiFamily amiSelectorTerms{ alias } instanceStorePolicy "
     "blockDeviceMappings{ rootVolume ebs{ volumeSize } } } "
     "status{ subnets{ zone zoneID } conditions{ type status } }"},
    machine_group(Kind::MachineDeployment, "MachineDeployment", "cluster.x-k8s.io/v1beta2",
                  "machinedeployments"),
    machine_group(Kind::MachinePool, "MachinePool", "cluster.x-k8s.io/v1beta2", "machinepools"),
    machine_group(Kind::MachineSet, "MachineSet", "machine.openshift.io/v1beta1", "machinesets"),
    {Kind::MachineAutoscaler, "MachineAutoscaler", "autoscaling.openshift.io/v1beta1",
     "machineautoscalers", Scope::Namespace, Captured::InShape, kGroupsDecide,
     "spec{ maxReplicas scaleTargetRef{ name } }"},
    {Kind::ComputeClass, "ComputeClass", "cloud.google.com/v1", "computeclasses",
     Scope::Cluster, Captured::InShape, kGroupsDecide,
     "spec{ autopilot nodePoolAutoCreation whenUnsatisfiable nodePoolConfig{ nodeLabels taints } "
     "priorityDefaults{ location } priorities{ machineFamily machineType minCores spot gpu tpu "
     "nodepools podFamily location nodeLabels taints } }"},
    {Kind::NodeGroup, "NodeGroup", "schedlint/v1", "", Scope::Cluster, Captured::Never,
     kGroupsDecide, "spec"},
    {Kind::ConfigMap, "ConfigMap", "v1", "configmaps", Scope::Namespace, Captured::InShape,
     "the groups that Cluster Autoscaler can grow", "", false, "cluster-autoscaler-status"},
    {Kind::Event, "Event", "v1", "events", Scope::Namespace, Captured::Never,
     "the reasons that Events give for a failure",
     "involvedObject{ kind name } reason message lastTimestamp eventTime source{ component }"},
    {Kind::ServiceAccount, "ServiceAccount", "v1", "serviceaccounts",
     Scope::Namespace, Captured::InShape, "whether a service account exists", ""},
    admission_kind(Kind::MutatingWebhookConfiguration, "MutatingWebhookConfiguration", kAdmissionApi,
                   "mutatingwebhookconfigurations", Scope::Cluster, kWebhookFields),
    admission_kind(Kind::ValidatingWebhookConfiguration, "ValidatingWebhookConfiguration", kAdmissionApi,
                   "validatingwebhookconfigurations", Scope::Cluster, kWebhookFields),
    admission_kind(Kind::MutatingAdmissionPolicy, "MutatingAdmissionPolicy", kAdmissionApi,
                   "mutatingadmissionpolicies", Scope::Cluster, kPolicyFields, kBetaAndAlpha),
    admission_kind(Kind::MutatingAdmissionPolicyBinding, "MutatingAdmissionPolicyBinding", kAdmissionApi,
                   "mutatingadmissionpolicybindings", Scope::Cluster, kBindingFields, kBetaAndAlpha),
    admission_kind(Kind::ValidatingAdmissionPolicy, "ValidatingAdmissionPolicy", kAdmissionApi,
                   "validatingadmissionpolicies", Scope::Cluster, kPolicyFields, "v1beta1"),
    admission_kind(Kind::ValidatingAdmissionPolicyBinding, "ValidatingAdmissionPolicyBinding", kAdmissionApi,
                   "validatingadmissionpolicybindings", Scope::Cluster, kBindingFields, "v1beta1"),
    admission_kind(Kind::VerticalPodAutoscaler, "VerticalPodAutoscaler", "autoscaling.k8s.io/v1",
                   "verticalpodautoscalers", Scope::Namespace,
                   "spec{ targetRef updatePolicy{ updateMode } resourcePolicy } "
                   "status{ ~recommendation{ containerRecommendations{ containerName target } } }"),
    admission_kind(Kind::KyvernoClusterPolicy, "ClusterPolicy", "kyverno.io/v1",
                   "clusterpolicies", Scope::Cluster, kKyvernoFields),
    admission_kind(Kind::KyvernoPolicy, "Policy", "kyverno.io/v1",
                   "policies", Scope::Namespace, kKyvernoFields),
    admission_kind(Kind::KyvernoException, "PolicyException", "kyverno.io/v2",
                   "policyexceptions", Scope::Namespace, "spec{ exceptions }", "v2beta1"),
    admission_kind(Kind::KyvernoMutatingPolicy, "MutatingPolicy", "policies.kyverno.io/v1",
                   "mutatingpolicies", Scope::Cluster, kPolicyFields, kBetaAndAlpha),
    admission_kind(Kind::KyvernoNamespacedMutatingPolicy, "NamespacedMutatingPolicy", "policies.kyverno.io/v1",
                   "namespacedmutatingpolicies", Scope::Namespace, kPolicyFields, "v1beta1"),
    admission_kind(Kind::GatekeeperAssign, "Assign", "mutations.gatekeeper.sh/v1",
                   "assign", Scope::Cluster, kGatekeeperFields),
    admission_kind(Kind::GatekeeperAssignMetadata, "AssignMetadata", "mutations.gatekeeper.sh/v1",
                   "assignmetadata", Scope::Cluster, kGatekeeperFields),
    admission_kind(Kind::GatekeeperModifySet, "ModifySet", "mutations.gatekeeper.sh/v1",
                   "modifyset", Scope::Cluster, kGatekeeperFields),
    admission_kind(Kind::GatekeeperAssignImage, "AssignImage", "mutations.gatekeeper.sh/v1alpha1",
                   "assignimage", Scope::Cluster, kGatekeeperFields),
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

std::vector<std::string> KindInfo::api_versions() const {
  std::vector<std::string> versions{std::string(api_version)};
  for (const std::string_view older : split(older_versions, " ")) {
    if (!older.empty()) versions.push_back(fmt::format("{}/{}", group(), older));
  }
  return versions;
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
