#include "rules/registry.h"
#include "model/collections.h"
#include "rules/requirements/requirement_check.h"

namespace schedlint::rules {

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

/// The address of a rule that its own file defines.
#define RULE(name)          \
  [] {                      \
    extern const Rule name; \
    return &(name);         \
  }()

const std::vector<const Rule*>& all_rules() {
  static const std::vector<const Rule*> kRules{
      RULE(kInvalidSchedulingField),
      RULE(kUnknownField),
      RULE(kDuplicateObject),
      RULE(kNameTooLong),
      RULE(kSuspiciousLabel),
      RULE(kSuspiciousQuantity),
      RULE(kContradictoryNodeRules),
      RULE(kNoMatchingNode),
      RULE(kDeadNodeTerm),
      RULE(kExclusionsCancelOut),
      RULE(kMayLandOnWindows),
      RULE(kMissingToleration),
      RULE(kReservedTaint),
      RULE(kToleratesEverything),
      RULE(kEvictedAfterToleration),
      RULE(kDaemonsetSkipsNodes),
      RULE(kContradictoryPodAffinity),
      RULE(kAffinityUnsatisfiable),
      RULE(kAntiAffinityConflict),
      RULE(kReplicasExceedDomains),
      RULE(kSpreadUnsatisfiable),
      RULE(kUnknownTopologyKey),
      RULE(kSelectorMatchesNothing),
      RULE(kSelectorNamesNodeLabel),
      RULE(kRolloutDeadlock),
      RULE(kNextRolloutDeadlock),
      RULE(kControllerWaits),
      RULE(kReplicasReset),
      RULE(kAutoscalingUnreachable),
      RULE(kLargerThanAnyNode),
      RULE(kInsufficientCapacity),
      RULE(kHostPortConflict),
      RULE(kNamespaceLimits),
      RULE(kNamespaceTerminating),
      RULE(kPodSecurityViolation),
      RULE(kUserOutsideProjectRange),
      RULE(kServiceAccountMissing),
      RULE(kAdmissionRefusesPods),
      RULE(kRuntimeClassMissing),
      RULE(kPodCannotStart),
      RULE(kNeedsScaleUp),
      RULE(kPriorityClassMissing),
      RULE(kInvalidPriority),
      RULE(kSystemPriorityMisuse),
      RULE(kPriorityNotAllowed),
      RULE(kPreemptsPods),
      RULE(kPriorityInversion),
      RULE(kPriorityWithoutRequests),
      RULE(kDaemonsetWithoutPriority),
      RULE(kGlobalDefaultOutranks),
      RULE(kVolumeUnreachable),
      RULE(kClaimUnavailable),
      RULE(kSharedRwoVolume),
      RULE(kStorageDriverMissing),
      RULE(kResourceClaimUnavailable),
      RULE(kNoMatchingDevice),
      RULE(kInsufficientDevices),
      RULE(kNodeFeatureMissing),
      RULE(kExcludedByProfile),
      RULE(kPodGroupIncomplete),
      RULE(kWorkloadDown),
      RULE(kNodeDown),
      RULE(kResizePending),
      RULE(kPodNotScheduled),
      RULE(kStrandsWorkloads),
      RULE(kBudgetAllowsNoEviction),
      RULE(kBudgetEqualsMinimum),
      RULE(kBudgetSelectsNothing),
      RULE(kAutoscalerTargetMissing),
      RULE(kDuplicateAutoscaler),
      RULE(kBudgetBlocksDrain),
      RULE(kStuckOnUnreachableNode),
      RULE(kUnmanagedPodLost),
      RULE(kLostWithDomain),
      RULE(kUnusedWaiver),
      RULE(kStaleSnapshot),
      RULE(kUnreadValue),
      RULE(kUnpassedValue),
      RULE(kUnmatchedPatch),
  };
  return kRules;
}

#undef RULE

std::vector<Finding> check(const Subject& subject) {
  const PodSetShape& shape = *subject.set().shape;
  std::vector<Finding> findings =
      run_hook(&Rule::check, subject, Report(subject.workload().meta, shape.name));
  append(findings, check_requirements(subject));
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

std::vector<Finding> check(const predict::Health& health) {
  return run_hook(&Rule::check_health, health, Report(*health.object));
}

std::vector<Finding> check(const DeadNode& dead) {
  return run_hook(&Rule::check_dead_node, dead, Report(dead.node.meta));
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

std::vector<Finding> check(const UnmatchedPatch& patch) {
  return run_hook(&Rule::check_patch, patch);
}

std::vector<Finding> check(const UnpassedValues& values) {
  return run_hook(&Rule::check_chart, values);
}

}  // namespace schedlint::rules
