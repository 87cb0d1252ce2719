#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/custom_kind.h"
#include "model/field_digests.h"
#include "model/pod.h"
#include "model/source.h"

namespace schedlint {

/// `maxSurge` or `maxUnavailable`.
struct CountOrPercent {
  int64_t value = 0;
  bool percent = false;

  int64_t rounded_up(int64_t total) const { return percent ? (value * total + 99) / 100 : value; }
  int64_t rounded_down(int64_t total) const { return percent ? value * total / 100 : value; }
  std::string str() const { return std::to_string(value) + (percent ? "%" : ""); }
  bool operator==(const CountOrPercent&) const = default;
};

enum class Update : uint8_t { Rolling, Recreate, OnDelete };

struct Strategy {
  Update type = Update::Rolling;
  CountOrPercent max_surge;
  CountOrPercent max_unavailable;
  int64_t partition = 0;
};

struct PodTemplate {
  Labels labels;
  PodSpec spec;
  std::vector<PodVolume> volumes;
  Symbol node_name;
};

struct ClaimTemplate {
  std::string name;
  ClaimSpec spec;

  bool operator==(const ClaimTemplate&) const = default;
};

/// What a controller has recorded on a live workload.
struct WorkloadStatus {
  int64_t revision = 0;  ///< A ReplicaSet's revision, or a DaemonSet's template generation.
  Symbol current_revision;
  Symbol update_revision;
  std::string version;  ///< Its `resourceVersion`.
  int64_t succeeded = 0;
  bool finished = false;
};

/// Anything that makes pods, a bare Pod included.
struct Workload {
  Meta meta;
  CustomKindPtr custom;
  bool lacks_template = false;  ///< A custom workload may take it from another object.
  bool lacks_replicas = false;  ///< A custom workload has nothing at its kind's path.
  PodTemplate pod;
  Selector selector;
  int64_t replicas = 1;  ///< A Job's parallelism.
  Strategy strategy;
  bool paused = false;  ///< Or suspended.

  std::vector<ClaimTemplate> claim_templates;
  bool parallel = false;
  int64_t first_ordinal = 0;

  std::optional<int64_t> completions;
  bool indexed = false;
  bool manual_selector = false;
  bool managed_elsewhere = false;

  /// The deploy tool deletes the live object first, as it does for hooks.
  bool replaced = false;
  /// A Pod as the API server has already admitted it.
  bool admitted = false;
  Symbol release;  ///< The Helm release or Argo CD application that has annotated it.
  std::vector<std::string> waived_rules;  ///< By its annotation.
  FieldSet written;
  Leaves template_leaves;
  std::optional<FieldSet> last_applied;  ///< Unset where the object does not show it.
  WorkloadStatus status;

  /// Where this kind keeps a field that rules know by its customary path.
  FieldPath actual(const FieldPath& path) const { return custom ? custom->actual(path) : path; }
};

/// An earlier template of a StatefulSet or DaemonSet.
struct Revision {
  static constexpr Kind kKind = Kind::ControllerRevision;
  Meta meta;
  Leaves template_leaves;
};

/// For two objects as the API server holds them.
bool same_template(const Workload& left, const Workload& right);

/// The release that the customary labels name, if any.
Symbol release_in(const Labels& labels);

/// Where a kind keeps its pod template; a Pod is its own.
FieldPath template_path(Kind kind);
/// The field that says how many pods are wanted, or `kind` where there is none.
FieldPath replicas_path(Kind kind);
std::string_view strategy_key(Kind kind);

}  // namespace schedlint
