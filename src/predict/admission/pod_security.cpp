// Mirrors staging/src/k8s.io/pod-security-admission/admission/admission.go.

#include "predict/admission/pod_security.h"

#include "model/collections.h"
#include "model/text.h"

namespace schedlint::predict {

SecurityVerdict check_pod_security(const AppliedState& state, const AppliedPodSet& applied) {
  const Manifest& manifest = *applied.manifest;
  const auto* ns = state.met_by<Namespace>(manifest, manifest.meta().ns, applied.admission);
  const Symbol level = ns != nullptr ? ns->meta.labels.get(kEnforcedLevel) : Symbol();
  if (!manifest.security_breaches || !applied.set.shape->adds_nothing ||
      (level != "baseline" && level != "restricted"))
    return {};

  const Symbol version = ns->meta.labels.get(kEnforcedVersion);
  int32_t minor =
      state.cluster().minor_version() != 0 ? state.cluster().minor_version() : kModelledMinor;
  if (const int32_t pinned = minor_version(version.view()); version.view().starts_with("v1."))
    minor = std::min(minor, pinned);
  SecurityVerdict verdict{fmt::format("{}:{}", level, version.empty() ? "latest" : version.view()),
                          manifest.security_breaches(applied.set.shape->pod_template, minor)};
  std::erase_if(verdict.breaches, [&](const SecurityBreach& one) {
    return (one.level == SecurityLevel::Restricted && level != "restricted") ||
           (one.is_omission && (state.platform().plugins().security_context_constraints ||
                                applied.methods.is_partial()));
  });
  std::ranges::stable_sort(verdict.breaches, {}, &SecurityBreach::is_omission);
  return verdict;
}

std::optional<Refusal> pod_security_refusal(const AppliedState& state,
                                            const AppliedPodSet& applied) {
  const SecurityVerdict verdict = check_pod_security(state, applied);
  if (verdict.breaches.empty()) return std::nullopt;
  std::vector<std::string> checks;
  for (const SecurityBreach& breach : verdict.breaches) append_unique(checks, breach.check);
  return Refusal{Refusal::Reason::PodSecurity,
                 fmt::format("violates PodSecurity \"{}\": {}", verdict.policy, join(checks, ", ")),
                 customary::kTemplate / verdict.breaches.front().field};
}

}  // namespace schedlint::predict
