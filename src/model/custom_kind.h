#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/source.h"

namespace schedlint {

/// A custom resource that keeps a number of pods of one template running.
struct CustomKind {
  std::string group;
  std::string kind;
  FieldPath pod_template;
  FieldPath replicas;  ///< Empty for a kind that runs one pod.
  FieldPath selector;  ///< Empty if the template's labels find its pods.

  /// Rules point at `spec.template` and `spec.replicas`. This gives the path that the kind has.
  FieldPath actual(const FieldPath& customary) const;
};

using CustomKindPtr = std::shared_ptr<const CustomKind>;

/// The kinds that the settings declare, and Argo's Rollout.
struct CustomKinds {
  std::vector<CustomKindPtr> declared;

  CustomKindPtr find(std::string_view group, std::string_view kind) const;
};

}  // namespace schedlint
