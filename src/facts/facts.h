#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <variant>

#include "cluster/pod_index.h"
#include "facts/premises.h"
#include "model/manifest.h"
#include "vendors/vendors.h"

namespace schedlint::predict {
class AppliedState;
}

/// What holds in every run of an apply. A proof sees the cluster only through this layer, whose
/// headers do not reach the catalog or the prediction.
namespace schedlint::facts {

class Facts;
class Owners;
class SameApply;
class StartingNodes;

/// One object, found by name. An object that is not found is absent only if the snapshot shows its
/// kind, so there is no conversion to bool.
template <typename T>
struct Lookup {
  const T* object;
  const Facts& facts;
  Kind kind;
  Symbol ns;

  bool exists() const { return object != nullptr; }
  /// If true, the kind is noted as not checked.
  bool is_unknown() const;
};

/// The facts that the workloads of one thread share.
class Facts {
 public:
  explicit Facts(const predict::AppliedState& state);
  ~Facts();

  const predict::AppliedState& state() const { return state_; }
  const SameApply& same_apply() const { return *same_apply_; }
  const StartingNodes& starting_nodes() const { return *starting_nodes_; }
  const Owners& owners() const { return *owners_; }

  /// The most that `priority_to_preempt` gives for a Pending pod of the cluster.
  int32_t highest_waiting_priority() const { return highest_waiting_priority_; }

  Premises premises() const;
  const std::vector<Assumption>& withdrawn() const;

  /// Among the cluster's objects, with the files applied.
  template <typename T>
  Lookup<T> find(const Symbol& ns, std::string_view name, Kind kind = T::kKind) const {
    return {object_as<T>(find_object(kind, ns, name, false)), *this, kind, ns};
  }
  /// The same, before the files are applied.
  template <typename T>
  Lookup<T> find_live(const Symbol& ns, std::string_view name, Kind kind = T::kKind) const {
    return {object_as<T>(find_object(kind, ns, name, true)), *this, kind, ns};
  }

  /// Nothing if the snapshot shows the kind.
  std::optional<Uncertainty> unseen(Kind kind, const Symbol& ns = {}) const;
  /// The same, but `assumption` rules it out where the snapshot never asked for the kind. So a
  /// snapshot of nodes alone still proves a wrong selector, while one that lists Deployments and
  /// was refused StatefulSets proves nothing about a StatefulSet.
  std::optional<Uncertainty> unseen(Kind kind, const Symbol& ns, Assumption assumption) const;

  /// Whether the deploy may bring this without saying so: through a custom resource, a document
  /// that could not be read, or an object that the webhook has yet to see.
  bool may_add(Addition addition, Premises& premises, const Meta* workload = nullptr) const;
  /// Whether the files have an object of these kinds with an unknown field. An empty `ns` means
  /// any.
  bool has_unsure(std::initializer_list<Kind> kinds, const Symbol& ns, Premises& premises) const;
  /// Whether the workload may be meant for the namespace of a live namesake, and not for `default`.
  bool may_be_elsewhere(const Meta& workload, Premises& premises) const;
  /// Whether a custom resource in the files may change this workload's count.
  bool may_rescale(const Meta& workload, Premises& premises) const;

  /// Whether the API server refuses a manifest for this problem.
  bool is_refused(const Manifest& manifest, const FieldProblem& problem) const;
  /// Whether the deploy may get past such a refusal all the same.
  bool may_get_past(const Manifest& manifest, const FieldProblem& problem,
                    Premises& premises) const;
  /// What a field of a manifest decides.
  enum class Aspect : uint8_t { Count, Security, Revision, Labels, Requests, Placement };
  static Aspect aspect_of(const Manifest& manifest, const FieldPath& field);
  /// Whether any field of the pods' template may differ, other than those that only run them.
  static bool template_may_differ(const Manifest& manifest, Premises& premises);
  /// Whether the deploy may give such a field another value than the one that was read.
  static bool may_differ(const Manifest& manifest, Premises& premises,
                         Aspect aspect = Aspect::Placement);
  /// Whether the deploy tool may leave the manifest out.
  static bool may_skip(const Manifest& manifest, Premises& premises);

 private:
  bool has_supplier(Addition addition, Premises& premises, const Meta* workload) const;
  const Object* find_object(Kind kind, const Symbol& ns, std::string_view name, bool is_live) const;

  const predict::AppliedState& state_;
  std::unique_ptr<Owners> owners_;
  std::unique_ptr<SameApply> same_apply_;
  std::unique_ptr<StartingNodes> starting_nodes_;
  int32_t highest_waiting_priority_ = std::numeric_limits<int32_t>::min();
};

template <typename T>
bool Lookup<T>::is_unknown() const {
  return !exists() && facts.unseen(kind, ns).has_value();
}

}  // namespace schedlint::facts
