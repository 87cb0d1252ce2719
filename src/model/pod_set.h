#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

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
  bool keeps_all_old_pods = false;  ///< Until all the new ones run, as in a blue-green update.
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
  Labels labels;

  bool operator==(const ClaimTemplate&) const = default;
};

/// Rules name the fields of every pod set as a Deployment does. `PodSetShape::written_at` gives the
/// path that its own kind has.
namespace customary {
inline const FieldPath kTemplate{"spec", "template"};
inline const FieldPath kPodSpec{"spec", "template", "spec"};
inline const FieldPath kReplicas{"spec", "replicas"};
}  // namespace customary

/// How a controller treats its pods. With none set, it keeps a number running, as a ReplicaSet
/// does.
struct PodSetTraits {
  bool is_bare_pod = false;         ///< The object is its one pod, and nothing makes it again.
  bool has_replica_sets = false;    ///< It rolls out through a ReplicaSet for each revision.
  bool has_ordinals = false;        ///< Its pods have fixed names, and claims of their own.
  bool one_per_node = false;        ///< The nodes decide the count.
  bool runs_to_completion = false;  ///< Its pods can take turns.
  bool starts_later = false;        ///< Its pods come on a schedule, not with the apply.
  bool has_operator = false;        ///< It is a custom resource's.
  Symbol revision_label;            ///< Tells its revisions apart. Empty if it has none.
  std::string_view strategy_key;    ///< Empty if it has no update strategy.

  bool is_scalable() const { return !is_bare_pod && !one_per_node && !runs_to_completion; }
};

/// Where a custom resource has a field that a Deployment would have at `customary`.
struct FieldOrigin {
  FieldPath customary;
  std::optional<FieldPath> written;  ///< Unset for what the operator adds.
  bool is_exact = false;             ///< It passes straight to the pod, so it can be edited.
};

/// Where a pod set's fields are, and how it behaves. The objects of a built-in kind share one.
struct PodSetShape {
  FieldPath pod_template;
  FieldPath replicas;  ///< Empty if no field gives the count.
  FieldPath selector;  ///< Empty if it has none.
  PodSetTraits traits;
  std::string name;  ///< Empty for a kind's only pod set.
  /// Its pods are what the template says. Where an operator adds to them, Pod Security is not
  /// judged.
  bool adds_nothing = true;
  bool has_unknown_update = false;
  /// For a custom resource. Each holds for all below it, unless a longer one says otherwise.
  std::vector<FieldOrigin> origins;
  FieldPath anchor;  ///< Stands for the fields that have no origin.
  /// The resource's plain values that its description has looked at, as in a condition.
  std::shared_ptr<const std::vector<FieldPath>> consulted;

  /// Whether a field of the object can bear on its pods.
  bool depends_on(const FieldPath& field) const;
  /// The field that comes nearest.
  FieldPath written_at(const FieldPath& customary_path) const;
  /// Nothing unless a change there is the same change to the pods.
  std::optional<FieldPath> editable_at(const FieldPath& customary_path) const;
};

using PodSetShapePtr = std::shared_ptr<const PodSetShape>;

/// For a built-in workload.
const PodSetShapePtr& shape_of(Kind kind);

/// What an operator, or its configuration, may make other than the resource shows.
enum class UncertainField : uint8_t { Everything, Tolerations, Requests, PodRules };

/// What a description says of a pod set, beyond what a built-in kind can.
struct OperatedPods {
  /// The template without what the operator adds or computes. Only this can support a rejection.
  std::shared_ptr<const PodTemplate> written;
  std::vector<std::string> added_claims;
  std::map<UncertainField, std::string> uncertain;  ///< With the reason.
  std::string why_unknown;
  Owner template_of;  ///< A workload whose template it takes.
  std::optional<int64_t> min_replicas;
  std::optional<int64_t> max_replicas;
  std::optional<int64_t> idle_replicas;  ///< What is left while there is no work.
  bool is_single = false;                ///< It is one pod by its nature.
  std::vector<std::string>
      owner_names;         ///< Patterns for its pods' owners, where labels do not tell.
  std::string pod_prefix;  ///< A number follows it in its pods' names.
  int64_t first_index = 0;
  std::vector<std::string> after;  ///< The pod sets that must have ended before it starts.
  int64_t turn = 0;                ///< How many in a row those are.
};

/// The pods that a workload makes from one template.
struct PodSet {
  PodSetShapePtr shape;
  PodTemplate pod;
  FieldDigests template_digests;
  Symbol service_account;  ///< Empty for the namespace's default.
  Selector selector;
  size_t selector_labels = 0;  ///< So many of its first requirements are from `matchLabels`.
  int64_t replicas = 1;        ///< A Job's parallelism.
  Strategy strategy;
  bool paused = false;  ///< Or suspended.

  std::vector<ClaimTemplate> claim_templates;
  std::string service_name;
  bool parallel = false;
  int64_t first_ordinal = 0;

  std::optional<int64_t> completions;
  bool indexed = false;
  bool manual_selector = false;
  bool managed_elsewhere = false;

  bool lacks_template = false;  ///< A custom resource may take it from another object.
  bool lacks_replicas = false;  ///< A custom resource has nothing at its shape's path.

  CopyOnWrite<OperatedPods> operated;

  const PodSetTraits& traits() const { return shape->traits; }
};

/// For two pod sets as the API server holds them.
bool same_template(const PodSet& left, const PodSet& right);

/// The name of a pod's claim. A description may say where the pod's name goes, with `{pod}`.
std::string claim_name(std::string_view claim_template, std::string_view pod);

/// How the names of the claims start that a StatefulSet makes from one template.
std::string claim_prefix(std::string_view claim_template, std::string_view stateful_set);

}  // namespace schedlint
