#pragma once

#include "rules/subject.h"
#include "schedule/devices/pod_claims.h"

/// What the rules about devices share.
namespace schedlint::rules {

/// The subject's failure, if devices are its cause in this way.
const Failure* failing_for_devices(const Subject& subject, cause::DevicesUnavailable::Why why);

// In a workload.
FieldPath claim_entry_path(const Subject& subject, const PodResourceClaim& entry);
FieldPath claim_path(const Subject& subject, const Pod& pod, const schedule::WantedClaim& claim);
/// The path of the pod's first claim.
FieldPath device_claims_path(const Subject& subject, const Pod& pod);

// In a ResourceClaim or a ResourceClaimTemplate.
FieldPath requests_path(Kind kind);
FieldPath choice_path(Kind kind, const DeviceClaimSpec& spec, const DeviceChoice& choice);

struct DeviceMiss {
  std::string why;                 ///< Which clause fails.
  std::vector<std::string> notes;  ///< What the devices have instead.
  /// Set if the clause is in the choice's own selectors, and not in its class's.
  std::optional<size_t> selector;
  std::optional<std::string> corrected;  ///< That selector, with the value that was likely meant.
};

/// Narrows the devices that the nodes reach, clause by clause. Nothing if one of them is left, or
/// if a clause has no known answer.
std::optional<DeviceMiss> why_no_device(const ClusterOverlay& overlay, const DeviceChoice& choice,
                                        const NodeSet& nodes);

/// For a claim whose every request does match some device.
std::string why_no_node_has_enough(const ClusterOverlay& overlay, const DeviceClaimSpec& spec,
                                   const NodeSet& nodes);

}  // namespace schedlint::rules
