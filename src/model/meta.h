#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/selector.h"

namespace schedlint {

/// Every kind that bears on scheduling. Workloads come first.
enum class Kind : uint8_t {
  Pod,
  Deployment,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
  DaemonSet,
  Job,
  CronJob,
  Custom,  ///< A `CustomKind`.
  Node,
  Namespace,
  PriorityClass,
  RuntimeClass,
  LimitRange,
  ResourceQuota,
  PodDisruptionBudget,
  Service,
  PersistentVolume,
  PersistentVolumeClaim,
  StorageClass,
  CSINode,
  CSIDriver,
  CSIStorageCapacity,
  VolumeAttachment,
  HorizontalPodAutoscaler,
  NodePool,
  ConfigMap,
  ControllerRevision,
};

/// The one ConfigMap that is read.
inline constexpr std::string_view kAutoscalerStatus = "cluster-autoscaler-status";

struct KindInfo {
  std::string_view name;
  std::string_view group;
  bool namespaced;
};

const KindInfo& info(Kind kind);
inline std::string_view name_of(Kind kind) { return info(kind).name; }
std::optional<Kind> kind_named(std::string_view name);
inline bool is_workload(Kind kind) { return kind <= Kind::Custom; }
inline bool is_batch(Kind kind) { return kind == Kind::Job || kind == Kind::CronJob; }

/// The controlling owner. Empty where there is none.
struct Owner {
  Symbol kind;
  Symbol name;

  bool empty() const { return kind.empty(); }
  bool is(Kind other) const { return kind == name_of(other); }
  bool operator==(const Owner&) const = default;
};

struct Meta {
  Kind kind = Kind::Pod;
  bool deleting = false;
  Symbol custom_kind;
  Symbol ns;
  std::string name;
  Labels labels;
  Owner owner;
  int64_t created = 0;  ///< Orders as the timestamp does; 0 if there is none.

  std::string_view kind_name() const {
    return kind == Kind::Custom ? custom_kind.view() : name_of(kind);
  }
  /// "Deployment `shop/api`"
  std::string title() const;
  /// `shop/api`, or the bare name of a cluster-wide object.
  std::string qualified_name() const;
  /// `Deployment/shop/api`
  std::string id() const;
};

}  // namespace schedlint
