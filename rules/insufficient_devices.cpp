#include "cluster/claim_ledger.h"
#include "model/collections.h"
#include "rules/devices.h"
#include "rules/rule.h"
#include "rules/wording.h"
#include "schedule/devices/matcher.h"

namespace schedlint::rules {
namespace {

/// The devices on these nodes that any of the pod's requests selects.
std::vector<DeviceId> suitable_devices(const ClusterOverlay& overlay,
                                       const schedule::PodClaims& claims, const NodeSet& nodes) {
  const schedule::DeviceGroups groups =
      schedule::DevicesByNode(overlay.devices(), overlay.nodes()).on_any(nodes);
  std::vector<DeviceId> found;
  for (const schedule::WantedClaim& claim : claims.all()) {
    for (const DeviceChoice* choice : claim.spec->all_choices()) {
      schedule::DeviceMatcher& matcher = schedule::DeviceMatcher::of(overlay, *choice);
      for (const DeviceGroup* group : groups)
        std::ranges::copy_if(group->devices, std::back_inserter(found), [&](DeviceId id) {
          return matcher.ask(id) == cel::Answer::Sort::Yes;
        });
    }
  }
  sort_unique(found);
  return found;
}

/// Other workloads' pods that hold any of them.
std::vector<Placement> device_holders(const Subject& subject,
                                      const std::vector<DeviceId>& devices) {
  const auto is_suitable = [&](const AllocatedDevice& named) {
    const std::optional<DeviceId> id = subject.end.devices().find(named);
    return id && !named.has_admin_access && std::ranges::binary_search(devices, *id);
  };
  std::vector<Placement> holders;
  for (const NodeId node : subject.end.nodes().all()) {
    for (const Pod* pod : subject.end.load(node).pods) {
      for (const ClaimLedger::Entry* entry : subject.end.claims().held_by(*pod)) {
        if (std::ranges::any_of(entry->allocation->devices, is_suitable) &&
            !contains(subject.outcome.placed, pod, &Placement::pod))
          holders.push_back({pod, node});
      }
    }
  }
  return holders;
}

void check_insufficient_devices(const Subject& subject, Report& report) {
  using Why = cause::DevicesUnavailable::Why;
  if (const Failure* failure = failing_for_devices(subject, Why::SharedClaim)) {
    const schedule::PodClaims claims(*failure->cluster, *failure->pod);
    const auto shared =
        std::ranges::find_if(claims.all(), [](auto& one) { return one.shared != nullptr; });
    report
        .fail(subject, fmt::format("all the pods that share {} must be where its devices are",
                                   shared->source->title()))
        .at(claim_path(subject, *failure->pod, *shared))
        .note(
            fmt::format("a claim is allocated once, and serves at most {} pods", kMostPodsPerClaim))
        .help("give each pod devices of its own, with a ResourceClaimTemplate");
  }
  const Failure* failure = failing_for_devices(subject, Why::TooFew);
  if (failure == nullptr) return;
  const schedule::PodClaims claims(*failure->cluster, *failure->pod);
  const std::vector<DeviceId> devices =
      suitable_devices(*failure->cluster, claims, failure->obstacle.nodes);
  const std::vector<Placement> holders = device_holders(subject, devices);
  report
      .fail(subject, fmt::format("its usable nodes have {}{}",
                                 count_of(std::ssize(devices), "matching device"),
                                 holders.empty() ? "" : ", and too few are free"))
      .at(device_claims_path(subject, *failure->pod))
      .note(holders.empty() ? "" : "some are held by " + pod_names(holders))
      .note(holders.empty() || subject.pod().priority() <= holders.front().pod->priority()
                ? ""
                : "the scheduler does not preempt a pod for its devices")
      .help("add devices, or run fewer pods");
}

}  // namespace

extern const Rule kInsufficientDevices{
    .id = "insufficient-devices",
    .level = Level::Proved,
    .summary = "The matching devices are too few for the replicas, or are taken.",
    .why =
        "Each pod with a ResourceClaimTemplate needs devices of its own, and the scheduler never "
        "preempts a pod for its devices. Pods that share one ResourceClaim must all run where its "
        "devices are.",
    .fix = "Run fewer pods, or add devices.",
    .limits =
        "Other workloads may give their devices back, so it is an error only if the workload's own "
        "pods outnumber the devices.",
    .check = check_insufficient_devices,
};

}  // namespace schedlint::rules
