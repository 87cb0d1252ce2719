#include "rules/registry.h"

namespace schedlint::rules {

extern const Rule kInvalidSchedulingField;
extern const Rule kUnknownField;
extern const Rule kDuplicateObject;
extern const Rule kSuspiciousLabel;
extern const Rule kSuspiciousQuantity;
extern const Rule kContradictoryNodeRules;
extern const Rule kNoMatchingNode;
extern const Rule kDeadNodeTerm;
extern const Rule kExclusionsCancelOut;
extern const Rule kMayLandOnWindows;
extern const Rule kMissingToleration;
extern const Rule kReservedTaint;
extern const Rule kToleratesEverything;
extern const Rule kEvictedAfterToleration;
extern const Rule kDaemonsetSkipsNodes;
extern const Rule kContradictoryPodAffinity;
extern const Rule kAffinityUnsatisfiable;
extern const Rule kAntiAffinityConflict;
extern const Rule kReplicasExceedDomains;
extern const Rule kSpreadUnsatisfiable;
extern const Rule kUnknownTopologyKey;
extern const Rule kSelectorMatchesNothing;
extern const Rule kRolloutDeadlock;
extern const Rule kNextRolloutDeadlock;
extern const Rule kReplicasReset;
extern const Rule kAutoscalingUnreachable;
extern const Rule kLargerThanAnyNode;
extern const Rule kInsufficientCapacity;
extern const Rule kHostPortConflict;
extern const Rule kNamespaceLimits;
extern const Rule kPodSecurityViolation;
extern const Rule kRuntimeClassMissing;
extern const Rule kNeedsScaleUp;
extern const Rule kPriorityClassMissing;
extern const Rule kInvalidPriority;
extern const Rule kSystemPriorityMisuse;
extern const Rule kPriorityNotAllowed;
extern const Rule kPreemptsPods;
extern const Rule kPriorityInversion;
extern const Rule kPriorityWithoutRequests;
extern const Rule kGlobalDefaultOutranks;
extern const Rule kVolumeUnreachable;
extern const Rule kClaimUnavailable;
extern const Rule kSharedRwoVolume;
extern const Rule kStorageDriverMissing;
extern const Rule kResourceClaimUnavailable;
extern const Rule kNoMatchingDevice;
extern const Rule kInsufficientDevices;
extern const Rule kNodeFeatureMissing;
extern const Rule kExcludedByProfile;
extern const Rule kPodGroupIncomplete;
extern const Rule kPodNotScheduled;
extern const Rule kStrandsWorkloads;
extern const Rule kBudgetAllowsNoEviction;
extern const Rule kBudgetBlocksDrain;
extern const Rule kStuckOnUnreachableNode;
extern const Rule kUnmanagedPodLost;
extern const Rule kLostWithDomain;
extern const Rule kUnusedWaiver;
extern const Rule kStaleSnapshot;
extern const Rule kUnreadValue;

namespace {

void use_written_paths(const PodSetShape& shape, Finding& finding) {
  for (Mark& mark : finding.marks) mark.field = shape.written_at(mark.field);
  std::erase_if(finding.remedies, [&](const Remedy& remedy) {
    return std::ranges::any_of(remedy.changes, [&](const Change& change) {
      return !shape.editable_at(change.field) ||
             (change.sort == Change::Sort::Move && !shape.editable_at(change.destination));
    });
  });
  for (Remedy& remedy : finding.remedies) {
    for (Change& change : remedy.changes) {
      change.field = shape.written_at(change.field);
      change.destination = shape.written_at(change.destination);
    }
  }
}

template <typename Hook, typename Looked, typename Collector>
auto run_hook(Hook Rule::* hook, const Looked& subject, Collector collector) {
  for (const Rule* rule : all_rules()) {
    if (rule->*hook == nullptr) continue;
    collector.start_rule(*rule);
    (rule->*hook)(subject, collector);
  }
  return std::move(collector).finish();
}

template <typename Hook, typename Looked>
std::vector<Finding> run_hook(Hook Rule::* hook, const Looked& subject) {
  std::vector<Finding> findings;
  for (const Rule* rule : all_rules()) {
    std::optional<Finding> found = rule->*hook != nullptr ? (rule->*hook)(subject) : std::nullopt;
    if (!found) continue;
    found->rule = rule->id;
    found->traits = rule->traits;
    findings.push_back(std::move(*found));
  }
  return findings;
}

}  // namespace

const std::vector<const Rule*>& all_rules() {
  static const std::vector<const Rule*> kRules{
      &kInvalidSchedulingField,
      &kUnknownField,
      &kDuplicateObject,
      &kSuspiciousLabel,
      &kSuspiciousQuantity,
      &kContradictoryNodeRules,
      &kNoMatchingNode,
      &kDeadNodeTerm,
      &kExclusionsCancelOut,
      &kMayLandOnWindows,
      &kMissingToleration,
      &kReservedTaint,
      &kToleratesEverything,
      &kEvictedAfterToleration,
      &kDaemonsetSkipsNodes,
      &kContradictoryPodAffinity,
      &kAffinityUnsatisfiable,
      &kAntiAffinityConflict,
      &kReplicasExceedDomains,
      &kSpreadUnsatisfiable,
      &kUnknownTopologyKey,
      &kSelectorMatchesNothing,
      &kRolloutDeadlock,
      &kNextRolloutDeadlock,
      &kReplicasReset,
      &kAutoscalingUnreachable,
      &kLargerThanAnyNode,
      &kInsufficientCapacity,
      &kHostPortConflict,
      &kNamespaceLimits,
      &kPodSecurityViolation,
      &kRuntimeClassMissing,
      &kNeedsScaleUp,
      &kPriorityClassMissing,
      &kInvalidPriority,
      &kSystemPriorityMisuse,
      &kPriorityNotAllowed,
      &kPreemptsPods,
      &kPriorityInversion,
      &kPriorityWithoutRequests,
      &kGlobalDefaultOutranks,
      &kVolumeUnreachable,
      &kClaimUnavailable,
      &kSharedRwoVolume,
      &kStorageDriverMissing,
      &kResourceClaimUnavailable,
      &kNoMatchingDevice,
      &kInsufficientDevices,
      &kNodeFeatureMissing,
      &kExcludedByProfile,
      &kPodGroupIncomplete,
      &kPodNotScheduled,
      &kStrandsWorkloads,
      &kBudgetAllowsNoEviction,
      &kBudgetBlocksDrain,
      &kStuckOnUnreachableNode,
      &kUnmanagedPodLost,
      &kLostWithDomain,
      &kUnusedWaiver,
      &kStaleSnapshot,
      &kUnreadValue,
  };
  return kRules;
}

std::vector<Finding> check(const Subject& subject) {
  const PodSetShape& shape = *subject.set().shape;
  std::vector<Finding> findings =
      run_hook(&Rule::check, subject, Report(subject.workload().meta, shape.name));
  for (Finding& finding : findings) use_written_paths(shape, finding);
  return findings;
}

std::vector<Finding> check(const ObjectSubject& subject) {
  return run_hook(&Rule::check_object, subject, Report(subject.manifest.meta()));
}

std::vector<Finding> check(const Stranding& stranding) {
  return run_hook(&Rule::check_stranding, stranding, Report(stranding.object));
}

std::vector<Finding> check(const OverlookedPod& overlooked) {
  return run_hook(&Rule::check_overlooked, overlooked, Report(overlooked.pod.meta));
}

std::vector<LiveReports::Entry> check(const DisruptionSubject& subject) {
  return run_hook(&Rule::check_disruption, subject, LiveReports());
}

std::vector<LiveReports::Entry> check(const Survival& survival) {
  return run_hook(&Rule::check_survival, survival, LiveReports());
}

std::vector<Finding> check(const SnapshotAge& age) { return run_hook(&Rule::check_snapshot, age); }

std::vector<Finding> check(const IdleWaiver& waiver) {
  return run_hook(&Rule::check_waiver, waiver);
}

std::vector<Finding> check(const UnreadValue& value) { return run_hook(&Rule::check_value, value); }

}  // namespace schedlint::rules
