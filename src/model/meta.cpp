#include "model/meta.h"

#include <array>

#include "model/text.h"

namespace schedlint {
namespace {

// In the order of `Kind`.
constexpr auto kKinds = std::to_array<KindInfo>({
    {"Pod", "", true},
    {"Deployment", "apps", true},
    {"ReplicaSet", "apps", true},
    {"ReplicationController", "", true},
    {"StatefulSet", "apps", true},
    {"DaemonSet", "apps", true},
    {"Job", "batch", true},
    {"CronJob", "batch", true},
    {"(custom)", "", true},
    {"Node", "", false},
    {"Namespace", "", false},
    {"PriorityClass", "scheduling.k8s.io", false},
    {"RuntimeClass", "node.k8s.io", false},
    {"LimitRange", "", true},
    {"ResourceQuota", "", true},
    {"PodDisruptionBudget", "policy", true},
    {"Service", "", true},
    {"PersistentVolume", "", false},
    {"PersistentVolumeClaim", "", true},
    {"StorageClass", "storage.k8s.io", false},
    {"CSINode", "storage.k8s.io", false},
    {"CSIDriver", "storage.k8s.io", false},
    {"CSIStorageCapacity", "storage.k8s.io", true},
    {"VolumeAttachment", "storage.k8s.io", false},
    {"HorizontalPodAutoscaler", "autoscaling", true},
    {"NodePool", "karpenter.sh", false},
    {"ConfigMap", "", true},
    {"ControllerRevision", "apps", true},
});
static_assert(kKinds.size() == static_cast<size_t>(Kind::ControllerRevision) + 1);

}  // namespace

const KindInfo& info(Kind kind) { return kKinds.at(static_cast<size_t>(kind)); }

std::optional<Kind> kind_named(std::string_view name) {
  for (size_t index = 0; index < kKinds.size(); ++index) {
    if (kKinds.at(index).name == name && index != static_cast<size_t>(Kind::Custom))
      return static_cast<Kind>(index);
  }
  return std::nullopt;
}

std::string Meta::qualified_name() const {
  return ns.empty() ? name : fmt::format("{}/{}", ns, name);
}

std::string Meta::title() const {
  return fmt::format("{} {}", kind_name(), quote(qualified_name()));
}

std::string Meta::id() const { return fmt::format("{}/{}", kind_name(), qualified_name()); }

}  // namespace schedlint
