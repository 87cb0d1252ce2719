#include "model/assumptions.h"

#include <algorithm>
#include <array>

namespace schedlint {
namespace {

constexpr auto kAssumptions = std::to_array<AssumptionInfo>({
    {Assumption::NoHiddenPools, "no-hidden-pools",
     "No node joins the cluster, except from the pools that are known.", "nodePools"},
    {Assumption::TaintsStay, "taints-stay",
     "The taints that keep the pods away do not go by themselves.", "passingTaints"},
    {Assumption::NoMutatingWebhooks, "no-mutating-webhooks",
     "Admission changes the pods only in ways that the snapshot, the files, the settings or "
     "running pods show. A webhook that schedlint does not know may add fields, but does not "
     "replace any.",
     "doNotAssume"},
    {Assumption::InjectionRepeats, "injection-repeats",
     "A sidecar injector gives new pods the containers that it gave the workload's running pods.",
     "doNotAssume"},
    {Assumption::InertCustomResources, "inert-custom-resources",
     "A custom resource of an unknown kind does not create what the pods lack, unless its kind or "
     "its content suggests that it does.",
     "customResources"},
    {Assumption::DefaultProfile, "default-profile",
     "The scheduler's configuration file, which no snapshot shows, does not change which nodes a "
     "pod may use.",
     "schedulerConfig"},
    {Assumption::DryRunHolds, "dry-run-holds",
     "Admission treats the controller's pods as it treated the dry run, which was sent with your "
     "credentials.",
     "doNotAssume"},
    {Assumption::PodsStay, "pods-stay",
     "Nobody deletes, prunes or scales down the other pods that are in the way.", "doNotAssume"},
    {Assumption::NoOtherDeploys, "no-other-deploys",
     "Nothing outside these files is about to create the missing class, claim, volume or pod.",
     "doNotAssume"},
    {Assumption::NewWorkload, "new-workload",
     "The workload does not run already. The snapshot does not show its kind, or its pods.",
     "doNotAssume"},
    {Assumption::NoLiveEdits, "no-live-edits",
     "Live objects of the kinds that the snapshot does not show add nothing to what the files say.",
     "doNotAssume"},
    {Assumption::NoAutoscaler, "no-autoscaler",
     "No HorizontalPodAutoscaler lowers the count. The snapshot does not show that kind, or the "
     "webhook sees none for a workload that exists already.",
     "doNotAssume"},
    {Assumption::NoDefaultPriority, "no-default-priority",
     "No default PriorityClass lets the pods preempt others. The snapshot does not show that kind.",
     "doNotAssume"},
    {Assumption::NoSecurityExemption, "no-security-exemption",
     "The API server's configuration does not exempt the namespace, the user or the RuntimeClass "
     "from Pod Security.",
     "doNotAssume"},
    {Assumption::KnownRelease, "known-release",
     "The cluster's release is newer than any that schedlint knows, and places pods as the newest "
     "of those does.",
     "doNotAssume"},
    {Assumption::UsualRevisionHash, "usual-revision-hash",
     "The hash that Kubernetes makes of a StatefulSet's template has 9 or 10 characters, as 49 in "
     "50 such hashes do.",
     "doNotAssume"},
});

}  // namespace

std::span<const AssumptionInfo> all_assumptions() { return kAssumptions; }

const AssumptionInfo& info(Assumption assumption) {
  const auto* row = std::ranges::find(kAssumptions, assumption, &AssumptionInfo::assumption);
  return kAssumptions.at(static_cast<size_t>(row - kAssumptions.begin()));
}

std::string describe_assumptions(std::span<const Assumption> assumptions) {
  std::string text;
  for (size_t at = 0; at < assumptions.size(); ++at) {
    const AssumptionInfo& row = info(assumptions[at]);
    text.append(at == 0 ? "" : ", ").append(row.id);
    if (at + 1 == assumptions.size() || info(assumptions[at + 1]).setting != row.setting)
      text.append(" (").append(row.setting).append(")");
  }
  return text;
}

}  // namespace schedlint
