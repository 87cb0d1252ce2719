#include "facts/pod_set_facts.h"

#include "facts/pod_variants.h"
#include "facts/possible_changes.h"
#include "facts/same_apply.h"
#include "model/pod_fields.h"
#include "model/text.h"
#include "predict/admission/pod_security.h"
#include "predict/controllers/controller.h"

namespace schedlint::facts {
namespace {

using predict::AppliedPodSet;
using predict::MergeChoice;

/// Each subset of the controller's open fields dropped. The count is a range, and needs no choice.
std::vector<MergeChoice> controller_choices(const AppliedPodSet& applied, Premises& premises) {
  std::vector<std::string> open = applied.open_field_names(false);
  std::erase_if(open, [](const std::string& name) {
    return name == "replicas" || name == "parallelism" || name == "selector" ||
           name == "matchLabels" || name == "serviceName";
  });
  if (open.empty() || !premises.allows(Doubt::LiveFields, sample(open))) return {applied.choice};
  std::vector<MergeChoice> choices{applied.choice};
  std::erase_if(choices.front().dropped,
                [&](const std::string& name) { return contains(open, name); });
  for (const std::string& name : open) {
    for (MergeChoice choice : std::vector(choices)) {
      choice.dropped.push_back(name);
      choices.push_back(std::move(choice));
    }
  }
  return choices;
}

/// Whether the template counts as changed, in each way that is possible.
std::vector<bool> template_choices(const AppliedPodSet& applied, Premises& premises) {
  const std::vector<std::string> open = applied.open_field_names(true);
  const bool may_be_live_one = applied.live != nullptr && applied.template_changed &&
                               !applied.manifest->unknown_fields.empty() &&
                               diff(applied.live_set->pod, applied.set.pod).empty();
  const bool is_open =
      (applied.live != nullptr && Facts::template_may_differ(*applied.manifest, premises)) ||
      (may_be_live_one &&
       Facts::may_differ(*applied.manifest, premises, Facts::Aspect::Revision)) ||
      (!applied.template_editor.empty() &&
       premises.allows(Doubt::Admission, applied.template_editor)) ||
      // Helm removes what the last chart wrote, which may take the workload back to a revision.
      (!applied.template_changed && applied.keeps_other_fields &&
       applied.live_form().record == nullptr &&
       !std::ranges::all_of(applied.pods, &predict::OwnPod::current) &&
       premises.allows(Doubt::LiveFields, "fields of its template that the manifest lacks")) ||
      (applied.may_be_unchanged && premises.allows(Doubt::DroppedKeys)) ||
      (!open.empty() && !applied.surely_changed &&
       premises.allows(Doubt::LiveFields, sample(open)));
  return is_open ? std::vector{applied.template_changed, !applied.template_changed}
                 : std::vector{applied.template_changed};
}

/// Whether running pods show that such breaches get in, or each of them may yet be cured.
bool may_be_mended(const predict::PodSetOutcome& outcome,
                   const std::vector<SecurityBreach>& breaches, Premises& premises) {
  const AppliedPodSet& applied = outcome.applied;
  const auto is_live = [&](const SecurityBreach& breach, predict::LiveSecurity form) {
    return applied.live != nullptr && predict::live_security(applied, breach) == form;
  };
  // A snapshot does not keep security contexts, so only a template's digests show what pods have.
  const Pod* own = applied.newest_pod();
  const auto is_shared = [&](const SecurityBreach& one) {
    return applied.live == nullptr || is_live(one, predict::LiveSecurity::SameBreach);
  };
  if (own != nullptr && std::ranges::any_of(breaches, is_shared) &&
      premises.allows(Doubt::OwnPod, own->meta.name))
    return true;
  return std::ranges::all_of(breaches, [&](const SecurityBreach& breach) {
    if (applied.manifest->is_merged() && is_live(breach, predict::LiveSecurity::Cure) &&
        premises.allows(Doubt::LiveFields, "a security context"))
      return true;
    const admission::Path path = admission::path_of(breach.field);
    return outcome.sample.effects &&
           std::ranges::any_of(outcome.sample.effects->open, [&](const admission::OpenEdit& edit) {
             const std::string key(split(breach.cure, ":").front());
             const bool cures = breach.is_omission
                                    ? edit.touches(admission::operator/(path, key)) ||
                                          edit.touches({"spec", "securityContext", key})
                                    : !edit.only_adds && edit.touches(path);
             return cures && premises.allows(Doubt::Admission, edit.by);
           });
  });
}

}  // namespace

PodSetFacts::PodSetFacts(const PossibleChanges& changes, const predict::PodSetOutcome& outcome)
    : changes_(changes), outcome_(outcome) {}

PodSetFacts::~PodSetFacts() = default;

const Facts& PodSetFacts::facts() const { return changes_.facts(); }

const PodSetTraits& PodSetFacts::traits() const { return outcome_.applied.traits(); }

const Manifest& PodSetFacts::manifest() const { return *outcome_.applied.manifest; }
const PodPtr& PodSetFacts::sample() const { return outcome_.sample.pod; }

bool PodSetFacts::knows_nodes() const { return facts().state().knows_nodes(); }

const std::vector<PodVariant>& PodSetFacts::variants() const {
  if (!variants_)
    variants_ = std::make_unique<std::vector<PodVariant>>(pod_variants(facts(), outcome_));
  return *variants_;
}

bool PodSetFacts::may_escape(Premises& premises) const {
  const AppliedPodSet& applied = outcome_.applied;
  const auto& uncertain = applied.set.operated->uncertain;
  if (uncertain.contains(UncertainField::Everything) &&
      premises.allows(Doubt::Described, uncertain.at(UncertainField::Everything)))
    return true;
  if (traits().has_operator && applied.set.strategy.type == Update::OnDelete &&
      !applied.ending.empty() &&
      premises.allows(
          Doubt::Described,
          "the operator leaves the running pods as they are, until something else replaces them"))
    return true;
  if (Facts::may_skip(*applied.manifest, premises)) return true;
  if (Facts::may_differ(*applied.manifest, premises) || reads_unsure_object(premises)) return true;
  const auto* review = std::get_if<subject::Reviewed>(&applied.manifest->subject);
  if (review != nullptr && review->may_lag && premises.allows(Doubt::LaggingTemplate)) return true;
  // A new Deployment may adopt the ReplicaSet of a like template.
  if (applied.live == nullptr && (applied.may_gain_pods || !applied.pods.empty()) &&
      Facts::may_differ(*applied.manifest, premises, Facts::Aspect::Revision))
    return true;
  // A pod that has been admitted is past every webhook.
  if (!applied.manifest->is_admitted() &&
      (facts().may_add(Addition::PodEdits, premises) || has_unsure_policy(premises) ||
       !premises.assumes(Assumption::NoMutatingWebhooks)))
    return true;
  if (!traits().one_per_node &&
      facts().state().platform().may_be_serverless(applied.workload().meta.ns) &&
      premises.allows(Doubt::Serverless))
    return true;
  if (applied.manifest->dry_run && !premises.assumes(Assumption::DryRunHolds)) return true;
  if (facts().state().platform().has_scheduler_file() &&
      !premises.assumes(Assumption::DefaultProfile))
    return true;
  return may_meet_newer_release(premises) || may_be_live_unseen(premises);
}

bool PodSetFacts::may_add(Addition addition, Premises& premises) const {
  return facts().may_add(addition, premises, &outcome_.applied.workload().meta);
}

bool PodSetFacts::has_unsure_policy(Premises& premises) const {
  return std::ranges::any_of(all_kinds(), [&](const KindInfo& row) {
    return row.configures_admission && facts().has_unsure({row.kind}, sample()->meta.ns, premises);
  });
}

bool PodSetFacts::reads_unsure_object(Premises& premises) const {
  const PodSpec& spec = *sample()->spec;
  const Symbol& ns = sample()->meta.ns;
  return facts().has_unsure({Kind::LimitRange, Kind::PriorityClass, Kind::PodGroup}, ns,
                            premises) ||
         (!spec.runtime_class.empty() && facts().has_unsure({Kind::RuntimeClass}, ns, premises)) ||
         (!spec.resource_claims.empty() &&
          facts().has_unsure({Kind::ResourceClaim, Kind::ResourceClaimTemplate, Kind::DeviceClass},
                             ns, premises));
}

bool PodSetFacts::may_meet_newer_release(Premises& premises) const {
  const Cluster& cluster = facts().state().cluster();
  const Meta& own = outcome_.applied.workload().meta;
  for (const auto& [id, object] : cluster.with_unknown_values()) {
    // Another controller's strategy or template says nothing of these pods.
    const bool is_foreign = is_workload(object.kind) && object.kind != Kind::Pod &&
                            id != own.id() &&
                            !(object.ns == own.ns && object.owner.name == own.name);
    if (!is_foreign &&
        premises.allows(Doubt::Described,
                        fmt::format("the snapshot's {} has a value that schedlint does not know",
                                    object.title())))
      return true;
  }
  return cluster.minor_version() > kNewestMinor && !premises.assumes(Assumption::KnownRelease);
}

/// Whether it may have a live form, or running pods, that the snapshot does not show.
bool PodSetFacts::may_be_live_unseen(Premises& premises) const {
  const AppliedPodSet& applied = outcome_.applied;
  const Meta& meta = applied.workload().meta;
  const bool has_pods = !applied.pods.empty();
  if (applied.live == nullptr) {
    if (!applied.manifest->is_merged() || applied.manifest->starts_anew()) return false;
    if (premises.allows(facts().unseen(
            meta.kind, meta.ns, has_pods ? Assumption::NoLiveEdits : Assumption::NewWorkload)))
      return true;
    // It may adopt pods that an earlier namesake has left behind.
    if (!facts().state().cluster().knows(Kind::Pod, meta.ns) &&
        !premises.assumes(Assumption::NewWorkload))
      return true;
  } else {
    const bool replaces_all = traits().has_replica_sets && applied.template_changed &&
                              !applied.set.paused && !applied.has_current_replica_set;
    if (!replaces_all && premises.allows(facts().unseen(Kind::Pod, meta.ns))) return true;
  }
  const bool pods_unseen =
      applied.live != nullptr && !facts().state().cluster().knows(Kind::Pod, meta.ns);
  return traits().has_replica_sets && (applied.may_gain_pods || pods_unseen) &&
         premises.allows(facts().unseen(Kind::ReplicaSet, meta.ns, Assumption::NoLiveEdits));
}

PodRange PodSetFacts::pod_range(Premises& premises) const {
  PodRange range = range_of(*sample(), variants(), premises);
  if (outcome_.applied.is_held) range.include_any_node_rules();
  return range;
}

bool PodSetFacts::meets_filter(PluginId filter) const {
  return facts().state().start().profile_for(*sample()).runs(filter);
}

CountRange PodSetFacts::wanted(Premises& premises) const {
  const AppliedPodSet& applied = outcome_.applied;
  const Meta& meta = applied.workload().meta;
  CountRange count{applied.set.replicas, applied.set.replicas};
  const auto include = [&](int64_t other) {
    count = {std::min(count.least, other), std::max(count.most, other)};
  };
  for (const std::string& name : applied.open_field_names(false)) {
    if ((name != "replicas" && name != "parallelism") || !premises.allows(Doubt::LiveFields, name))
      continue;
    include(applied.workload().pod_set().replicas);
    include(applied.live_set->replicas);
  }
  if (const std::optional<int64_t> before = applied.replicas_as_applied;
      before && *before < count.least &&
      premises.allows(Doubt::AutoscalerMinimum, facts().state().autoscaler_of(meta)->meta.name))
    include(*before);
  if (count.least > 1 && Facts::may_differ(*applied.manifest, premises, Facts::Aspect::Count))
    include(1);
  if (!applied.count_editor.empty() && count.least > 1 &&
      premises.allows(Doubt::Admission, applied.count_editor))
    include(1);
  if (!traits().is_scalable() || count.least <= 1) return count;
  if (const std::optional<int64_t> least = applied.set.operated->min_replicas;
      least && *least < count.least &&
      premises.allows(Doubt::Described, "the operator can run it with fewer pods"))
    include(std::max<int64_t>(*least, 1));
  if (const PodAutoscaler* autoscaler = facts().state().autoscaler_of(meta)) {
    if (premises.allows(Doubt::Autoscaled, autoscaler->meta.name)) {
      include(std::max<int64_t>(autoscaler->min_replicas, 1));
      include(autoscaler->max_replicas);
    }
  } else if (may_have_unseen_autoscaler(premises)) {
    include(1);
  }
  if (facts().may_rescale(meta, premises)) include(1);
  return count;
}

bool PodSetFacts::may_have_unseen_autoscaler(Premises& premises) const {
  const predict::AppliedState& state = facts().state();
  const Manifest& manifest = *outcome_.applied.manifest;
  // Helm and kubectl send an autoscaler after its workload, so a new workload's may yet come.
  if (std::holds_alternative<subject::Reviewed>(manifest.subject) &&
      manifest.previous() == nullptr && premises.allows(Doubt::AutoscalerToCome))
    return true;
  return (state.deploy().in_flight ||
          !state.cluster().knows(Kind::HorizontalPodAutoscaler, manifest.meta().ns)) &&
         !premises.assumes(Assumption::NoAutoscaler);
}

std::vector<std::vector<Demand>> PodSetFacts::scenarios(Premises& premises) const {
  const AppliedPodSet& likely = outcome_.applied;
  const predict::AppliedState& state = facts().state();
  const int64_t least = wanted(premises).least;
  std::vector<std::vector<Demand>> all;
  for (MergeChoice choice : controller_choices(likely, premises)) {
    for (const bool changed : template_choices(likely, premises)) {
      choice.template_changed = changed;
      const bool is_likely =
          choice.dropped == likely.choice.dropped && changed == likely.template_changed;
      AppliedPodSet applied =
          is_likely ? likely
                    : predict::apply_pod_set(state, *likely.manifest, likely.index, choice);
      applied.set.replicas = least;
      // A DaemonSet surely wants only the nodes that its strictest pod would get.
      if (traits().one_per_node && contains(likely.open_field_names(true), "tolerations"))
        applied.set.pod.spec.tolerations.clear();
      all.push_back(predict::demands_of(state, std::move(applied), outcome_.stuck_slots));
    }
  }
  return all;
}

bool PodSetFacts::always_meets(const Refusal& refusal, Premises& premises) const {
  return std::ranges::none_of(variants(), [&](const PodVariant& variant) {
    return variant.admitted.refusal != refusal && premises.allows(variant.why);
  });
}

bool PodSetFacts::may_pass_pod_security(Premises& premises) const {
  const AppliedPodSet& applied = outcome_.applied;
  const predict::AppliedState& state = facts().state();
  if (Facts::may_differ(*applied.manifest, premises, Facts::Aspect::Security)) return true;
  const std::vector<SecurityBreach> breaches =
      predict::check_pod_security(state, applied, outcome_.sample.effects.get()).breaches;
  if (may_be_mended(outcome_, breaches, premises)) return true;
  if (state.platform().has_admission_file() && premises.allows(Doubt::AdmissionFile)) return true;
  // OpenShift sets the level from what the namespace's service accounts may use.
  if (const auto* ns = facts().find<Namespace>({}, sample()->meta.ns.view()).object;
      ns != nullptr && state.platform().constrains_security_in(*ns) &&
      premises.allows(Doubt::Operator, "SecurityContextConstraints"))
    return true;
  for (const Symbol* key : {&kEnforcedLevel, &kEnforcedVersion}) {
    if (premises.allows(facts().same_apply().namespace_label(*applied.manifest, *key))) return true;
  }
  return may_add(Addition::Limits, premises) ||
         premises.allows(facts().unseen(Kind::Namespace, {}, Assumption::NoLiveEdits)) ||
         !premises.assumes(Assumption::NoSecurityExemption);
}

bool PodSetFacts::policy_always_refuses(const Refusal& refusal, Premises& premises) const {
  if (!refusal.doubt.empty() && premises.allows(Doubt::Described, refusal.doubt)) return false;
  const Deploy& deploy = facts().state().deploy();
  // The labels of the namespace decide which policies apply, and what is not read may hold a
  // Service.
  const Manifest* ns =
      facts().state().manifest_of({.kind = Kind::Namespace, .name = sample()->meta.ns.str()});
  if ((ns != nullptr && !ns->unknown_fields.empty() &&
       premises.allows(Doubt::Described, ns->unknown_fields.front().why)) ||
      (deploy.incomplete && premises.allows(Doubt::UnreadDocument)))
    return false;
  return !facts().may_be_elsewhere(outcome_.applied.workload().meta, premises) &&
         premises.assumes(Assumption::NoMutatingWebhooks) &&
         premises.assumes(Assumption::NoOtherDeploys);
}

bool PodSetFacts::object_always_meets(const Refusal& refusal, Premises& premises) const {
  const AppliedPodSet& applied = outcome_.applied;
  if (Facts::may_skip(*applied.manifest, premises) ||
      Facts::template_may_differ(*applied.manifest, premises))
    return false;
  if (refusal.reason == Refusal::Reason::ObjectQuota)
    return refusal.holds_alone && !may_add(Addition::Limits, premises);
  if (refusal.reason == Refusal::Reason::NamespaceTerminating)
    return (refusal.doubt.empty() || !premises.allows(Doubt::Described, refusal.doubt)) &&
           !may_add(Addition::Limits, premises) && premises.assumes(Assumption::NoOtherDeploys);
  if (refusal.reason == Refusal::Reason::Policy) return policy_always_refuses(refusal, premises);
  if (const auto hooks =
          facts().state().suppliers().bringing(Addition::Deletions, &applied.workload().meta);
      !hooks.empty() && premises.allows(Doubt::Hook, schedlint::sample(hooks)))
    return false;
  if (refusal.reason == Refusal::Reason::LeftoverRollingUpdate)
    return (applied.methods.is_declared() && applied.live_form().record != nullptr) ||
           !premises.allows(Doubt::ApplyMethod, "a client-side apply would remove `rollingUpdate`");
  // People delete a Job to run it again. A Flux Kustomization may have `force`, which its objects
  // do not show.
  if (traits().is_bare_pod || applied.live->is_from_flux ||
      (traits().runs_to_completion && (applied.finished || applied.template_changed)))
    return !premises.allows(Doubt::Replaced);
  if (applied.manifest->with_nulls && applied.methods.differ_on_nulls() &&
      premises.allows(null_uncertainty()))
    return false;
  const std::vector<std::string> open = applied.open_field_names(false);
  if (open.empty()) return true;

  return predict::apply_pod_set(facts().state(), *applied.manifest, applied.index,
                                applied.other_end(false))
                 .refusal == refusal ||
         !premises.allows(Doubt::LiveFields, schedlint::sample(open));
}

int64_t PodSetFacts::already_admitted(const Demand& demand) const {
  return std::ranges::count_if(outcome_.applied.pods, [&](const predict::OwnPod& own) {
    return !own.node && own.current != demand.outdated;
  });
}

}  // namespace schedlint::facts
