#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/admission_objects.h"
#include "model/cluster_autoscaler.h"
#include "model/devices.h"
#include "model/event.h"
#include "model/node.h"
#include "model/node_pool.h"
#include "model/storage.h"
#include "model/workload.h"

namespace schedlint {

struct Namespace {
  static constexpr Kind kKind = Kind::Namespace;
  Meta meta;
  /// From the annotations that PodNodeSelector and PodTolerationRestriction read.
  Labels node_selector;
  std::vector<Toleration> default_tolerations;
  std::vector<Toleration> allowed_tolerations;
  Labels project_selector;   ///< OpenShift's `openshift.io/node-selector`.
  Labels injector_settings;  ///< The annotations that a sidecar injector reads.
  /// OpenShift's range of user ids for the project, as its first id and its size.
  std::optional<std::pair<int64_t, int64_t>> user_ids;
  bool may_gain_labels = false;  ///< It is of the files, and a webhook or a policy sees it.
};

struct PriorityClass {
  static constexpr Kind kKind = Kind::PriorityClass;
  Meta meta;
  int32_t value = 0;
  bool global_default = false;
  std::optional<bool> preempts;
  bool replaced = false;  ///< As in `Workload`.
};

/// The value of `system-cluster-critical` or `system-node-critical`, which every cluster has.
inline std::optional<int32_t> built_in_priority(std::string_view name) {
  if (name == "system-cluster-critical") return 2'000'000'000;
  if (name == "system-node-critical") return 2'000'001'000;
  return std::nullopt;
}

struct RuntimeClass {
  static constexpr Kind kKind = Kind::RuntimeClass;
  Meta meta;
  ResourceList overhead;
  Labels node_selector;
  std::vector<Toleration> tolerations;
  Symbol handler;  ///< Empty in a snapshot that does not keep it.
};

struct LimitRange {
  static constexpr Kind kKind = Kind::LimitRange;
  struct Item {
    std::string type;  ///< Container, Pod or PersistentVolumeClaim.
    ResourceList min;
    ResourceList max;
    ResourceList max_ratio;
    ResourceNeeds defaults;
  };
  Meta meta;
  std::vector<Item> items;
};

struct ResourceQuota {
  static constexpr Kind kKind = Kind::ResourceQuota;
  Meta meta;
  ResourceList hard;
  ResourceList used;
  std::vector<Requirement> scopes;  ///< Keyed by scope name.
};

struct DisruptionBudget {
  static constexpr Kind kKind = Kind::PodDisruptionBudget;
  Meta meta;
  std::optional<Selector> selector;
  std::optional<CountOrPercent> min_available;
  std::optional<CountOrPercent> max_unavailable;
  int64_t disruptions_allowed = 0;
  bool has_status = false;
  bool lacks_healthy_pods = false;  ///< By its status.
  bool always_evicts_unready = false;
  std::vector<std::string> disrupted_pods;
};

struct Service {
  static constexpr Kind kKind = Kind::Service;
  Meta meta;
  Selector selector;
};

struct PodAutoscaler {
  static constexpr Kind kKind = Kind::HorizontalPodAutoscaler;
  Meta meta;
  Owner target;
  int64_t min_replicas = 1;
  int64_t max_replicas = 0;
  FieldPath max_field{"spec", "maxReplicas"};  ///< A custom resource has it elsewhere.
  std::optional<int64_t> idle_replicas;        ///< What it leaves while there is no work.
};

/// A PodGroup, or a Workload with its pod groups.
struct GangPolicy {
  Meta meta;
  /// How many pods must start together, by the group's name in a Workload. A PodGroup's is empty.
  SymbolMap<int64_t> min_counts;
};

/// Any object but a running pod, while it is being made. It has the size of the largest kind.
using AnyObject =
    std::variant<Workload, Node, Namespace, PriorityClass, RuntimeClass, LimitRange, ResourceQuota,
                 DisruptionBudget, Service, Volume, Claim, StorageClass, CsiNode, CsiDriver,
                 StorageCapacity, VolumeAttachment, PodAutoscaler, NodePool, NodeClass, ConfigMap,
                 Event, Revision, DeviceClass, ResourceSlice, ResourceClaim, ResourceClaimTemplate,
                 DeviceTaintRule, GangPolicy, ServiceAccount, WebhookConfiguration, AdmissionPolicy,
                 PolicyBinding, PatchPolicy, VerticalAutoscaler>;

/// An object as it is kept, at the size of its own kind. `share` makes one.
class Object {
 public:
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  /// The place of its type in `AnyObject`.
  size_t index() const { return index_; }
  const Meta& meta() const { return *meta_; }

 protected:
  explicit Object(size_t index) : index_(index) {}
  ~Object() = default;
  void set_meta(const Meta& meta) { meta_ = &meta; }

 private:
  size_t index_;
  const Meta* meta_ = nullptr;
};

template <typename T, size_t kFrom = 0>
consteval size_t object_index() {
  if constexpr (std::is_same_v<T, std::variant_alternative_t<kFrom, AnyObject>>) {
    return kFrom;
  } else {
    return object_index<T, kFrom + 1>();
  }
}

template <typename T>
struct ObjectOf final : Object {
  explicit ObjectOf(T made) : Object(object_index<T>()), value(std::move(made)) {
    set_meta(value.meta);
  }

  T value;
};

using ObjectPtr = std::shared_ptr<const Object>;

/// Null if the object is null, or of another type.
template <typename T>
const T* object_as(const Object* object) {
  return object != nullptr && object->index() == object_index<T>()
             ? &static_cast<const ObjectOf<T>*>(object)->value
             : nullptr;
}

inline const Meta& meta_of(const Object& object) { return object.meta(); }
const Meta& meta_of(const AnyObject& object);
AnyObject copy_of(const Object& object);
ObjectPtr share(AnyObject object);

}  // namespace schedlint
