#include "facts/pod_variants.h"

#include <set>

#include "facts/edited_pods.h"
#include "model/footprint.h"
#include "model/pod_fields.h"
#include "model/text.h"
#include "model/well_known.h"
#include "predict/admission/admission.h"
#include "predict/admission/admission_diff.h"
#include "predict/admission/precedents.h"
#include "predict/admission/quotas.h"

namespace schedlint::facts {
namespace {

using predict::AdmittedPod;
using predict::AppliedPodSet;

/// With the refusal that any pod like it gets, however many others there are.
AdmittedPod admit_first_pod(const predict::AppliedState& state, const AppliedPodSet& applied) {
  AdmittedPod admitted = predict::PodFactory(state, applied).make(applied.set.first_ordinal);
  if (!admitted.refusal)
    admitted.refusal = predict::unstated_resources(state, applied, *admitted.pod);
  return admitted;
}

class VariantLister {
 public:
  VariantLister(const Facts& facts, const predict::PodSetOutcome& outcome)
      : facts_(facts),
        state_(facts.state()),
        applied_(outcome.applied),
        likely_(outcome.sample),
        ns_(applied_.workload().meta.ns) {}

  std::vector<PodVariant> list() && {
    if (!applied_.manifest->is_admitted()) {
      add_merges_and_admissions();
      add_suspected_plugins();
      add_unseen_admission();
      add_dynamic_admission();
    }
    if (applied_.traits().has_operator) add_operators_choices();
    for (const UnknownField& field : applied_.manifest->unknown_fields) add_other_value(field);
    std::set<const PodSpec*> seen;
    for (const auto* pods : {&applied_.pods, &applied_.ending}) {
      for (const predict::OwnPod& own : *pods) {
        if (seen.insert(own.pod->spec.get()).second)
          add_like(*own.pod, pods == &applied_.pods && own.current && !own.node);
      }
    }
    if (const auto kinds =
            state_.suppliers().bringing(Addition::Requests, &applied_.workload().meta);
        !kinds.empty())
      add_without_requests({Doubt::CustomResource, sample(kinds)});
    return std::move(variants_);
  }

 private:
  void add_merges_and_admissions() {
    const std::vector<std::string> open = applied_.open_field_names(true);
    const size_t limit_ranges = state_.objects().list<LimitRange>(ns_).size();
    const std::vector<const Meta*> racing =
        state_.admission_races(*applied_.manifest, applied_.set.pod.spec);
    const bool has_open_nulls = applied_.manifest->with_nulls && applied_.methods.differ_on_nulls();
    if (open.empty() && limit_ranges < 2 && racing.empty() && !has_open_nulls) return;

    std::vector<predict::MergeChoice> ends{applied_.choice};
    if (!open.empty()) ends.push_back(applied_.other_end(true));
    const size_t first_null_end = ends.size();
    for (size_t end = 0; has_open_nulls && end < first_null_end; ++end) {
      ends.push_back(ends[end]);
      ends.back().keeps_nulls = !applied_.methods.likely_keeps_nulls();
    }
    AppliedPodSet other = applied_;
    for (size_t end = 0; end < ends.size(); ++end) {
      if (end > 0)
        other.set.pod =
            predict::apply_pod_set(state_, *applied_.manifest, applied_.index, ends[end]).set.pod;
      for (size_t early = 0; early < (racing.empty() ? 1U : 2U); ++early) {
        for (size_t first = 0; first < std::max<size_t>(limit_ranges, 1); ++first) {
          other.admission = {early == 1, first};
          Uncertainty why{Doubt::LimitRangeOrder};
          if (early == 1) why = {Doubt::SameApply, racing.front()->title()};
          if (end > 0) why = {Doubt::LiveFields, sample(open)};
          if (end >= first_null_end) why = null_uncertainty();
          add_if_admitted_otherwise(std::move(why), other);
        }
      }
    }
  }

  /// Without the edits that are only likely, and then with each that is open.
  void add_dynamic_admission() {
    using admission::Certainty;
    for (const Certainty level : {Certainty::Likely, Certainty::Assumed}) {
      const std::vector<admission::Edit> made =
          likely_.effects ? likely_.effects->made : std::vector<admission::Edit>();
      const auto edit = std::ranges::find(made, level, &admission::Edit::certainty);
      if (edit == made.end()) continue;
      AppliedPodSet other = applied_;
      other.admission.least_certainty =
          level == Certainty::Likely ? Certainty::Assumed : Certainty::Sure;
      add_if_admitted_otherwise(level == Certainty::Likely
                                    ? Uncertainty{Doubt::Admission, edit->by}
                                    : Uncertainty{.ruled_out_by = Assumption::InjectionRepeats},
                                other);
    }
    if (likely_.effects) append(open_edits_, likely_.effects->open);
    append(open_edits_,
           predict::edits_shown_by_neighbours(state_, *likely_.pod, likely_.effects.get()));
    if (!open_edits_.empty())
      append(variants_, variants_by_edits(state_, applied_, first_pod(), open_edits_));
    if (const Workload* namesake = state_.namesake_elsewhere(*applied_.manifest))
      variants_.push_back({{Doubt::OtherNamespace, namesake->meta.title()},
                           first_pod(),
                           true,
                           false,
                           diff(namesake->pod_set().pod, applied_.set.pod).empty()});
  }

  /// An unknown label or amount leaves the pod's other fields as they are.
  void add_other_value(const UnknownField& field) {
    const Facts::Aspect aspect = Facts::aspect_of(*applied_.manifest, field.path);
    if (aspect == Facts::Aspect::Requests) add_without_requests({Doubt::Described, field.why});
    if (aspect != Facts::Aspect::Labels) return;
    Pod pod = *likely_.pod;
    pod.meta.labels.erase(Symbol(field.path.last_key()));
    // A label may call for a webhook's tolerations.
    variants_.push_back({{Doubt::Described, field.why},
                         {std::make_shared<const Pod>(std::move(pod)), first_pod().refusal},
                         !state_.settings().added_tolerations.empty()});
  }

  /// Only what passes straight from the resource to the pod is sure.
  void add_operators_choices() {
    const OperatedPods& operated = *applied_.set.operated;
    const auto because = [](std::string reason) {
      return Uncertainty{Doubt::Described, std::move(reason)};
    };
    AppliedPodSet bare = applied_;
    bare.set.pod = *operated.written;
    bare.set.pod.labels = applied_.set.pod.labels;
    std::erase_if(bare.set.claim_templates, [&](const ClaimTemplate& one) {
      return contains(operated.added_claims, one.name);
    });
    add_if_admitted_otherwise(
        because(fmt::format("it turns on what the operator adds to a {}'s pods, "
                            "which its version and settings may change",
                            applied_.workload().meta.kind_name())),
        bare);
    for (const auto& [field, reason] : operated.uncertain) {
      PodSpec spec = *likely_.pod->spec;
      if (field == UncertainField::Requests) add_without_requests(because(reason));
      if (field == UncertainField::Tolerations) spec.tolerations.push_back({.any_value = true});
      if (field == UncertainField::PodRules) {
        spec.terms = {};
        spec.spreads.clear();
      }
      add_if_changed(because(reason), std::move(spec));
    }
  }

  void add_suspected_plugins() {
    const predict::ClusterPlatform& platform = state_.platform();
    if (platform.suspected_plugins(facts_.find<Namespace>({}, ns_.view()).object) ==
        platform.plugins())
      return;
    AppliedPodSet other = applied_;
    other.admission.has_suspected_plugins = true;
    add_if_admitted_otherwise({Doubt::AdmissionPlugins,
                               platform.suspected() != nullptr ? platform.suspected()->name : ""},
                              other);
  }

  void add_unseen_admission() {
    const Symbol& runtime = applied_.set.pod.spec.runtime_class;
    if (!runtime.empty())
      add_any_node_rules(facts_.find<RuntimeClass>({}, runtime.view()).exists()
                             ? facts_.unseen(Kind::RuntimeClass, {}, Assumption::NoLiveEdits)
                             : facts_.unseen(Kind::RuntimeClass));
    const auto reads_namespaces = [](const AdmissionPlugins& plugins) {
      return plugins.pod_node_selector || plugins.pod_toleration_restriction;
    };
    // Whoever declares such a plugin uses it. A platform runs it for namespaces that mostly do not.
    if (reads_namespaces(state_.settings().admission_plugins.value_or(AdmissionPlugins()))) {
      add_any_node_rules(facts_.unseen(Kind::Namespace));
    } else if (reads_namespaces(state_.platform().plugins())) {
      add_any_node_rules(facts_.unseen(Kind::Namespace, {}, Assumption::NoLiveEdits));
    }
  }

  /// For a RuntimeClass or Namespace whose live form is not known. That form may add any
  /// toleration, and may lack the selector and the overhead that the form in the files has.
  void add_any_node_rules(const std::optional<Uncertainty>& why) {
    if (!why) return;
    PodSpec spec = *likely_.pod->spec;
    const bool has_form_in_files =
        spec.node_selector != applied_.set.pod.spec.node_selector || !spec.overhead.empty();
    spec.node_selector = applied_.set.pod.spec.node_selector;
    spec.overhead = {};
    variants_.push_back({*why,
                         {with_spec(*likely_.pod, std::move(spec)),
                          has_form_in_files ? std::nullopt : likely_.refusal},
                         true});
  }

  void add_without_requests(Uncertainty why) {
    PodSpec spec = *likely_.pod->spec;
    for (Container* container : spec.all_containers()) {
      for (const Symbol& name : {known::kCpu, known::kMemory}) {
        container->resources.requests.erase(name);
        container->resources.limits.erase(name);
      }
    }
    add_if_changed(std::move(why), std::move(spec));
  }

  /// What admission did to one of its pods, it may do again. A pod that still waits for a node
  /// counts as it is, since it is not admitted again.
  void add_like(const Pod& own, bool waits) {
    const predict::AdmissionDiff admitted(state_, own);
    const PodSpec& likely = *likely_.pod->spec;
    PodSpec spec = likely;
    for (const Toleration& one : waits ? own.spec->tolerations : admitted.added_tolerations(spec))
      append_unique(spec.tolerations, one);
    if (waits) {
      admitted.repeat_edits(likely, spec);
      spec.overhead = own.spec->overhead;
    } else if (const PodTemplate* source = likeliest_source(own, admitted)) {
      PodSpec written = source->spec;
      apply_pod_defaults(written);
      admitted.repeat_edits(written, spec);
    } else if (applied_.pods.empty() && admitted.has_retired_owner()) {
      // No other pod shows what admission does, and any difference could be its work.
      admitted.repeat_edits(likely, spec);
    }
    add_if_changed({Doubt::OwnPod, own.meta.name}, std::move(spec));
  }

  /// The live template stands in for an unknown one, unless the pod is seen to come from another.
  const PodTemplate* likeliest_source(const Pod& own,
                                      const predict::AdmissionDiff& admitted) const {
    if (admitted.source() != nullptr || applied_.live == nullptr) return admitted.source();
    const bool shows_revision =
        applied_.traits().has_replica_sets
            ? admitted.has_retired_owner() ||
                  facts_.find_live<Workload>(ns_, own.meta.owner.name.view(), Kind::ReplicaSet)
                      .exists()
            : !predict::latest_revision(*applied_.live).empty();
    return shows_revision ? nullptr : &applied_.live_set->pod;
  }

  const AdmittedPod& first_pod() {
    return first_pod_ ? *first_pod_ : first_pod_.emplace(admit_first_pod(state_, applied_));
  }

  void add_if_admitted_otherwise(Uncertainty why, const AppliedPodSet& other) {
    AdmittedPod admitted = admit_first_pod(state_, other);
    const AdmittedPod& likely = first_pod();
    const Pod& pod = *admitted.pod;
    for (const admission::OpenEdit& edit :
         admitted.effects ? admitted.effects->open : std::vector<admission::OpenEdit>())
      append_unique(open_edits_, edit);
    if (*pod.spec != *likely.pod->spec || pod.meta.labels != likely.pod->meta.labels ||
        pod.node_name != likely.pod->node_name ||
        pod.volumes.size() != likely.pod->volumes.size() || admitted.refusal != likely.refusal)
      variants_.push_back({std::move(why), std::move(admitted)});
  }

  void add_if_changed(Uncertainty why, PodSpec spec) {
    const PodSpec& likely = *likely_.pod->spec;
    if (spec == likely) return;
    // A limit on its resources may no longer refuse it. No other refusal reads the fields that
    // change here.
    const bool keeps_resources =
        spec.containers == likely.containers && spec.init_containers == likely.init_containers;
    std::optional<predict::Refusal> refusal = first_pod().refusal;
    if (!keeps_resources && refusal && !refusal->resource.empty()) refusal.reset();
    variants_.push_back(
        {std::move(why), {with_spec(*likely_.pod, std::move(spec)), std::move(refusal)}});
  }

  const Facts& facts_;
  const predict::AppliedState& state_;
  const AppliedPodSet& applied_;
  const AdmittedPod& likely_;
  const Symbol& ns_;
  std::optional<AdmittedPod> first_pod_;
  std::vector<admission::OpenEdit> open_edits_;  ///< In any of the ways that admission may go.
  std::vector<PodVariant> variants_;
};

}  // namespace

std::vector<PodVariant> pod_variants(const Facts& facts, const predict::PodSetOutcome& outcome) {
  return VariantLister(facts, outcome).list();
}

Uncertainty null_uncertainty() {
  return {Doubt::ApplyMethod,
          "a null is dropped by some apply methods, and stored as empty by others"};
}

PodRange range_of(const Pod& likely, const std::vector<PodVariant>& variants, Premises& premises) {
  PodRange range(likely);
  for (const PodVariant& variant : variants) {
    if (!premises.allows(variant.why)) continue;
    range.include_labels(variant.open_labels);
    if (variant.differs_only_in_labels) continue;
    range.include(*variant.admitted.pod);
    if (variant.may_have_fewer_nodes) range.include_fewer_nodes();
    if (variant.may_be_anything) range.include_anything();
    if (variant.has_any_node_rules) range.include_any_node_rules();
  }
  return range;
}

}  // namespace schedlint::facts
