// Mirrors staging/src/k8s.io/pod-security-admission/admission/admission.go.

#include "predict/admission/pod_security.h"

#include "model/collections.h"
#include "model/text.h"
#include "read/decode/digests.h"
#include "read/document.h"
#include "read/validate/validate.h"

namespace schedlint::predict {

SecurityVerdict check_pod_security(const AppliedState& state, const AppliedPodSet& applied,
                                   const admission::Effects* effects) {
  const Manifest& manifest = *applied.manifest;
  const auto* ns = state.met_by<Namespace>(manifest, manifest.meta().ns, applied.admission);
  const Symbol level = ns != nullptr ? ns->meta.labels.get(kEnforcedLevel) : Symbol();
  const read::Value* written = applied.written_template();
  if (written == nullptr || (level != "baseline" && level != "restricted") ||
      !state.platform().runs("PodSecurity") ||
      (manifest.dry_run && manifest.dry_run->pod && !state.manifest_of(ns->meta)))
    return {};
  const std::unique_ptr<read::Tree> mutated =
      effects != nullptr && effects->mutated ? read::to_tree(*effects->mutated) : nullptr;

  const Symbol version = ns->meta.labels.get(kEnforcedVersion);
  int32_t minor =
      state.cluster().minor_version() != 0 ? state.cluster().minor_version() : kModelledMinor;
  if (const int32_t pinned = minor_version(version.view()); version.view().starts_with("v1."))
    minor = std::min(minor, pinned);
  const auto breaches = [&](bool excuses_own_users) {
    auto found =
        read::security_breaches(mutated ? mutated->root : *written, minor, excuses_own_users);
    std::erase_if(found, [&](const SecurityBreach& one) {
      return (one.level == SecurityLevel::Restricted && level != "restricted") ||
             (one.is_omission &&
              (state.platform().constrains_security_in(*ns) || applied.methods.is_partial()));
    });
    return found;
  };
  // From 1.35 the level's own version decides. Before that, a feature gate does.
  constexpr int32_t kWithoutGate = 35;
  const bool is_gated = state.cluster().minor_version() < kWithoutGate;
  SecurityVerdict verdict{
      fmt::format("{}:{}", level, version.empty() ? "latest" : version.view()),
      breaches(is_gated ? state.has(Feature::RootInUserNamespaces) : minor >= kWithoutGate)};
  if (is_gated && !verdict.breaches.empty() && breaches(true).empty())
    verdict.doubt = "a feature gate, or Kubernetes 1.35, lets a pod in a user namespace be root";
  std::ranges::stable_sort(verdict.breaches, {}, &SecurityBreach::is_omission);
  return verdict;
}

std::optional<Refusal> refusal_for(const SecurityVerdict& verdict) {
  if (verdict.breaches.empty()) return std::nullopt;
  std::vector<std::string> checks;
  for (const SecurityBreach& breach : verdict.breaches) append_unique(checks, breach.check);
  return Refusal{
      .reason = Refusal::Reason::PodSecurity,
      .message = fmt::format("violates PodSecurity \"{}\": {}", verdict.policy, join(checks, ", ")),
      .field = customary::kTemplate / verdict.breaches.front().field,
      .doubt = verdict.doubt};
}

SecurityVerdict check_live_pod_security(const AppliedState& state, const AppliedPodSet& applied) {
  SecurityVerdict verdict = check_pod_security(state, applied, nullptr);
  std::erase_if(verdict.breaches, [&](const SecurityBreach& one) {
    return live_security(applied, one) != LiveSecurity::SameBreach;
  });
  verdict.doubt = "the snapshot keeps only digests of the earlier template's security context";
  return verdict;
}

LiveSecurity live_security(const AppliedPodSet& applied, const SecurityBreach& breach) {
  const read::Value& pod = *applied.written_template();
  const FieldDigests& live = applied.live_set->template_digests;
  // An omission is marked at its container's `securityContext`, which need not be written.
  const read::Value* field =
      value_at(pod, breach.is_omission ? breach.field.parent() : breach.field);
  if (field == nullptr || live.empty()) return LiveSecurity::SameBreach;
  if (!breach.is_omission) {
    const bool is_setting = field->is_scalar() && !field->key.empty();
    while (field->count > 0) field = field->first;
    const Digest path = read::digest_in_template(pod, *field);
    const auto theirs = live.find(path);
    const auto ours = applied.workload().pod_sets[applied.index].template_digests.find(path);
    return theirs && (!is_setting || !ours || ours->value == theirs->value)
               ? LiveSecurity::SameBreach
               : LiveSecurity::Neither;
  }
  const Digest container = read::digest_in_template(pod, *field);
  const std::string_view key = split(breach.cure, ":").front();
  for (const Digest owner : {container, Digest() / "spec" / "template" / "spec"}) {
    Digest path = owner / "securityContext" / key;
    if (key == "capabilities") path = path / "drop";
    if (key == "seccompProfile") path = path / "type";
    if (live.find(path))
      return applied.live_form().was_applied(path) ? LiveSecurity::Neither : LiveSecurity::Cure;
  }
  return LiveSecurity::SameBreach;
}

}  // namespace schedlint::predict
