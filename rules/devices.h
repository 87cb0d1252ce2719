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
/// That of its first claim.
FieldPath device_claims_path(const Subject& subject, const Pod& pod);

// In a ResourceClaim or a ResourceClaimTemplate.
FieldPath requests_path(Kind kind);
FieldPath choice_path(Kind kind, const DeviceClaimSpec& spec, const DeviceChoice& choice);

}  // namespace schedlint::rules
