#include "rules/devices.h"

#include "rules/fields.h"

namespace schedlint::rules {

const Failure* failing_for_devices(const Subject& subject, cause::DevicesUnavailable::Why why) {
  const Failure* failure = subject.failing<cause::DevicesUnavailable>();
  return failure != nullptr && failure->obstacle.as<cause::DevicesUnavailable>().why == why
             ? failure
             : nullptr;
}

FieldPath claim_entry_path(const Subject& subject, const PodResourceClaim& entry) {
  const std::vector<PodResourceClaim>& written = subject.written().resource_claims;
  const auto at = static_cast<size_t>(std::ranges::find(written, entry) - written.begin());
  return customary::kPodSpec / "resourceClaims" / at /
         (entry.claim.empty() ? "resourceClaimTemplateName" : "resourceClaimName");
}

FieldPath claim_path(const Subject& subject, const Pod& pod, const schedule::WantedClaim& claim) {
  return claim.extended_resource.empty()
             ? claim_entry_path(subject, pod.spec->resource_claims[claim.entry])
             : request_path(subject, claim.extended_resource);
}

FieldPath device_claims_path(const Subject& subject, const Pod& pod) {
  const schedule::PodClaims claims(subject.end, pod);
  return claims.all().empty() ? customary::kPodSpec / "resourceClaims"
                              : claim_path(subject, pod, claims.all().front());
}

FieldPath requests_path(Kind kind) {
  return (kind == Kind::ResourceClaim ? FieldPath{"spec"} : FieldPath{"spec", "spec"}) / "devices" /
         "requests";
}

FieldPath choice_path(Kind kind, const DeviceClaimSpec& spec, const DeviceChoice& choice) {
  for (size_t request = 0; request < spec.requests.size(); ++request) {
    const std::vector<DeviceChoice>& choices = spec.requests[request].choices;
    for (size_t at = 0; at < choices.size(); ++at) {
      if (&choices[at] != &choice) continue;
      const FieldPath path = requests_path(kind) / request;
      return spec.requests[request].is_prioritized ? path / "firstAvailable" / at
                                                   : path / "exactly";
    }
  }
  return requests_path(kind);
}

}  // namespace schedlint::rules
