#pragma once

#include "prove/failure.h"

/// Each function gives a proof if a bound holds with the benefit of every doubt, and a suspicion if
/// it holds only without.
namespace schedlint::prove {

/// Why the pod set cannot get all the pods that it must have. `stuck` is the pod that the
/// prediction could not place.
std::optional<Failure> diagnose(const facts::PodSetFacts& set, const facts::AdmittedPod& stuck);

/// The same, for pods that it does not want now. The demand is of pods like `sample`.
std::optional<Failure> diagnose(const facts::PodSetFacts& set, const facts::AdmittedPod& sample,
                                const facts::Demand& demand);

/// For an object that the API server refuses.
Failure object_refusal(const facts::PodSetFacts& set, const Manifest& manifest,
                       const facts::Refusal& refusal);
/// Nothing if it does not refuse the manifest for this problem.
std::optional<Diagnosis> field_refusal(const facts::Facts& facts, const Manifest& manifest,
                                       const FieldProblem& problem);
/// For a PriorityClass that is refused, in itself or for another class.
Diagnosis class_refusal(const facts::Facts& facts, const Manifest& manifest,
                        bool for_another_class);

/// What the known pools could do for a pod that was only predicted to fail.
struct PoolProspects {
  std::vector<PoolMiss> misses;
  bool only_pools_would_do = false;
};
PoolProspects pool_prospects(const facts::PodSetFacts& set, const PodPtr& pod);

}  // namespace schedlint::prove
