#include "predict/apply/applied_pod_set.h"

#include "model/text.h"
#include "predict/admission/admission.h"
#include "predict/admission/admission_diff.h"
#include "predict/admission/object_admission.h"
#include "predict/apply/refused_updates.h"
#include "predict/gangs.h"
#include "read/syntax/value.h"

namespace schedlint::predict {
namespace {

using Reason = Refusal::Reason;

void merge_with_live(const Workload& written, bool is_likely, AppliedPodSet& applied) {
  Merged& merged = applied;
  merged = merge(written, applied.live_form(), applied.choice);
  // What Helm's own workload has in its template most likely came from the last chart. Flux also
  // takes away what was set by hand.
  const bool is_from_chart = applied.live->meta.is_from_helm && applied.methods.is_likely_helm();
  if (!is_likely || !(is_from_chart || applied.live->is_from_flux)) return;
  applied.choice.dropped = merged.open_field_names(true);
  if (!applied.choice.dropped.empty()) merged = merge(written, applied.live_form(), applied.choice);
}

/// An autoscaler brings the count within its bounds before it looks at any metric. It leaves 0.
void autoscale(const AppliedState& state, AppliedPodSet& applied) {
  const PodAutoscaler* autoscaler = state.autoscaler_of(applied.workload().meta);
  int64_t& replicas = applied.set.replicas;
  if (autoscaler == nullptr || !applied.traits().is_scalable() || replicas <= 0 ||
      autoscaler->max_replicas < autoscaler->min_replicas)
    return;
  if (state.plan().prunes(autoscaler->meta)) {
    state.unknowns().note(Unknowns::Topic::Pruned, autoscaler->meta.title());
    return;
  }
  const int64_t bounded = std::clamp(replicas, autoscaler->min_replicas, autoscaler->max_replicas);
  if (bounded != replicas) applied.replicas_as_applied = std::exchange(replicas, bounded);
}

void judge_problems(const AppliedState& state, AppliedPodSet& applied) {
  using Sort = FieldProblem::Sort;
  for (const FieldProblem& problem : applied.manifest->problems) {
    if (problem.sort == Sort::UnknownKey || state.lifts(problem) ||
        (lacks_whole_part(problem) && applied.methods.is_partial()) ||
        (problem.sort != Sort::Unmodelled && state.may_drop(*applied.manifest, problem)))
      continue;
    if (is_left_to_live_object(state, *applied.manifest, problem)) {
      applied.unjudged = fmt::format("it leaves {} to the live object", quote(problem.path.str()));
    } else if (state.refuses(*applied.manifest, problem)) {
      applied.refusal = {Reason::InvalidObject,
                         fmt::format("{}: {}", problem.path.str(), problem.message), problem.path};
      return;
    } else {
      applied.unjudged = fmt::format("{}, which is not modelled", problem.message);
    }
  }
}

/// With no live controller to ask, the pods show what an apply that omits the field may keep.
void keep_live_tolerations(const AppliedState& state, AppliedPodSet& applied) {
  if (applied.workload().written.has(Digest() / "spec" / "template" / "spec" / "tolerations") ||
      applied.traits().has_operator || applied.traits().is_bare_pod ||
      AdmissionDiff(state, *applied.pods.front().pod).source() != nullptr)
    return;
  for (const Toleration& one : applied.pods.front().pod->spec->tolerations) {
    if (one.key.view().starts_with("node.kubernetes.io/")) continue;
    append_unique(applied.open_fields, OpenField{"tolerations", true});
    if (!contains(applied.choice.dropped, "tolerations"))
      applied.set.pod.spec.tolerations.push_back(one);
  }
}

/// A pod has a toleration that its template lacks, as with ExtendedResourceToleration.
void learn_added_tolerations(const AppliedState& state, AppliedPodSet& applied) {
  if (applied.newest_pod() == nullptr) return;
  const Pod& pod = *applied.newest_pod();
  const AdmissionDiff admitted(state, pod);
  // A RuntimeClass may have had other tolerations then.
  if (admitted.source() != nullptr && pod.spec->runtime_class.empty())
    applied.added_tolerations = admitted.added_tolerations(applied.set.pod.spec);
}

/// OpenShift's DaemonSet controller makes no pod for a node outside the project's selector.
void keep_to_project_nodes(const AppliedState& state, AppliedPodSet& applied) {
  const auto* ns = state.objects().find<Namespace>(applied.workload().meta.ns.view());
  if (ns == nullptr || !applied.traits().one_per_node ||
      !state.platform().plugins().project_node_selector)
    return;
  PodSpec& spec = applied.set.pod.spec;
  for (const auto& [key, value] : ns->project_selector) {
    spec.node_selector.set_if_absent(key, value);
    if (spec.node_selector.get(key) != value) spec.node_terms = std::vector<NodeTerm>(1);
  }
}

/// Empty unless the platform may make a node for each pod. One that runs on an ordinary node shows
/// that it does not.
std::string why_serverless(const AppliedState& state, const AppliedPodSet& applied) {
  const ClusterPlatform& platform = state.platform();
  const std::string_view service =
      platform.serverless_service(applied.workload().meta.ns, applied.set.pod.labels);
  if (service.empty() || applied.traits().one_per_node ||
      std::ranges::any_of(applied.pods, [&](const OwnPod& own) {
        return own.node && own.current && !platform.serverless_nodes().contains(*own.node);
      }))
    return {};
  return fmt::format("{} may make a node for each of its pods", service);
}

/// As a Rollout does with `workloadRef`.
void borrow_template(const AppliedState& state, const Symbol& ns, PodSet& set) {
  const Owner& owner = set.operated->template_of;
  const std::optional<Kind> kind = kind_named(owner.kind.view());
  const Workload* other = nullptr;
  if (kind && is_workload(*kind)) {
    const Manifest* written =
        state.manifest_of({.kind = *kind, .ns = ns, .name = owner.name.str()});
    other = written != nullptr ? written->as<Workload>()
                               : state.cluster().objects().find_workload(ns, owner);
  }
  set.lacks_template = other == nullptr;
  if (other == nullptr) return;
  set.pod = other->pod_set().pod;
  set.operated.edit().written = std::make_shared<const PodTemplate>(set.pod);
  if (set.selector.requirements.empty()) set.selector = other->pod_set().selector;
}

std::string why_unjudged(const AppliedState& state, const Meta& meta, const PodSet& set) {
  const ClusterSettings& settings = state.settings();
  const PodSpec& spec = set.pod.spec;
  if (matches_any(settings.serverless_namespaces, meta.ns.view())) {
    return "its namespace is declared serverless";
  }

  if (!set.operated->why_unknown.empty()) return set.operated->why_unknown;
  if (const Owner& other = set.operated->template_of; set.lacks_template && !other.empty())
    return fmt::format(
        "it takes its template from {} {}, which is neither in the files nor in the snapshot",
        other.kind, quote(other.name));
  if (set.lacks_template) return "it has no pod template of its own";
  if (set.managed_elsewhere) return "another controller manages it";
  if (set.pod.node_name.empty() && !state.platform().is_default_scheduler(spec.scheduler)) {
    return fmt::format("it is left to the scheduler {}", quote(spec.scheduler));
  }
  if (!spec.gang.object.empty() && state.has(Feature::GangScheduling) &&
      !gang_size(state, meta.ns, spec.gang))
    return fmt::format("its pod group in {} is neither in the files nor in the snapshot",
                       quote(spec.gang.object));
  return {};
}

std::string why_held(const Meta& meta, const PodSet& set) {
  static const Symbol kQueue("kueue.x-k8s.io/queue-name");
  if (meta.labels.contains(kQueue) || set.pod.labels.contains(kQueue))
    return "Kueue decides when and where it runs";
  return set.pod.spec.gated ? "its pods wait behind scheduling gates" : "";
}

}  // namespace

std::string AppliedPodSet::pod_name(int64_t ordinal) const {
  if (!traits().has_operator) return fmt::format("{}-{}", workload().meta.name, ordinal);
  if (ordinal < std::ssize(pod_names)) return pod_names[static_cast<size_t>(ordinal)];
  // An operator's numbers may have gaps, so new pods go on from the highest.
  const std::string prefix = either(set.operated->pod_prefix,
                                    fmt::format("{}-{}-", workload().meta.name, set.shape->name));
  int64_t next = set.operated->first_index;
  for (const std::string& name : pod_names) {
    if (name.starts_with(prefix))
      next = std::max(next, parse_integer(name.substr(prefix.size())).value_or(-1) + 1);
  }
  return fmt::format("{}{}", prefix, next + ordinal - std::ssize(pod_names));
}

std::optional<int64_t> AppliedPodSet::ordinal_of(const Pod& pod) const {
  if (!traits().has_operator) return predict::ordinal_of(workload().meta, pod);
  const auto found = std::ranges::find(pod_names, pod.meta.name);
  return found != pod_names.end() ? std::optional(found - pod_names.begin()) : std::nullopt;
}

const read::Value* AppliedPodSet::written_template() const {
  return manifest->content && set.shape->adds_nothing
             ? value_at(*manifest->content, set.shape->pod_template)
             : nullptr;
}

const Pod* AppliedPodSet::newest_pod() const {
  const std::vector<OwnPod>& all = pods.empty() ? ending : pods;
  return all.empty() ? nullptr : std::ranges::max(all, {}, [](const OwnPod& own) {
                                   return own.pod->meta.created;
                                 }).pod;
}

LiveForm AppliedPodSet::live_form() const {
  static const FieldSet kNothingApplied;
  if (methods.is_partial()) return {live, &kNothingApplied, true};
  return {live, methods.trusted_record(), methods.is_surely_server_side()};
}

MergeChoice AppliedPodSet::other_end(bool in_template) const {
  MergeChoice other = choice;
  for (const std::string& name : open_field_names(in_template)) {
    if (std::erase(other.dropped, name) == 0) other.dropped.push_back(name);
  }
  return other;
}

int64_t AppliedPodSet::wanted() const {
  if (finished) return 0;
  if (!traits().runs_to_completion) return set.replicas;
  const bool is_running_job = !traits().starts_later && live != nullptr;
  if (set.paused) return 0;
  const int64_t done = is_running_job ? live->status.succeeded + live->status.failed_indexes : 0;
  return std::clamp<int64_t>(set.completions.value_or(kUnlimited) - done, 0,
                             std::max<int64_t>(set.replicas, 0));
}

int64_t AppliedPodSet::most_wanted(const AppliedState& state) const {
  const PodAutoscaler* autoscaler = state.autoscaler_of(workload().meta);
  return std::max({wanted(), replicas_as_applied.value_or(0),
                   open_fields.empty() ? 0 : workload().pod_sets[index].replicas,
                   autoscaler != nullptr ? autoscaler->max_replicas : 0,
                   set.operated->max_replicas.value_or(0)});
}

bool is_left_to_live_object(const AppliedState& state, const Manifest& manifest,
                            const FieldProblem& problem) {
  if (problem.sort != FieldProblem::Sort::Missing) return false;
  const ApplyMethods methods = state.methods_for(manifest);
  return methods.live() != nullptr && (methods.trusted_record() == nullptr || methods.is_partial());
}

bool AppliedPodSet::may_remove_pods() const {
  return (!traits().one_per_node &&
          std::ssize(pods) > std::min(wanted(), replicas_as_applied.value_or(kUnlimited))) ||
         (live != nullptr && live_set->first_ordinal != set.first_ordinal) ||
         !std::ranges::all_of(pods, &OwnPod::current);
}

AppliedPodSet apply_pod_set(const AppliedState& state, const Manifest& manifest, size_t index,
                            const std::optional<MergeChoice>& choice) {
  const Meta& meta = manifest.meta();
  AppliedPodSet applied;
  applied.manifest = &manifest;
  applied.index = index;
  applied.methods = state.methods_for(manifest);
  applied.choice = choice.value_or(MergeChoice());
  const bool keeps_nulls = manifest.with_nulls && applied.choice.keeps_nulls.value_or(
                                                      applied.methods.likely_keeps_nulls());
  const auto& written =
      *object_as<Workload>((keeps_nulls ? manifest.with_nulls : manifest.object).get());
  applied.set = written.pod_sets[index];
  if (std::holds_alternative<subject::Recreated>(manifest.subject)) applied.set.paused = false;
  if (!applied.set.operated->template_of.empty()) borrow_template(state, meta.ns, applied.set);
  applied.live = manifest.is_merged() ? applied.methods.live() : manifest.previous();
  if (applied.live != nullptr) applied.live_set = applied.live->pod_set_like(applied.set);
  if (applied.live_set == nullptr) {
    applied.live = nullptr;
  } else if (!manifest.is_merged()) {
    applied.template_changed = !same_template(*applied.live_set, applied.set);
  } else {
    merge_with_live(written, !choice, applied);
  }
  if (manifest.problems.empty()) admit_workload(state, applied);
  autoscale(state, applied);

  // The API server drops the field.
  if (!state.has(Feature::PodLevelResources)) applied.set.pod.spec.resources = {};
  const UnknownField* placeholder = manifest.unknown_field(UnknownField::Shown::Placeholder);
  applied.unjudged =
      placeholder != nullptr ? placeholder->why : why_unjudged(state, meta, applied.set);
  judge_problems(state, applied);
  if (!applied.refusal && applied.live != nullptr && manifest.is_merged() && placeholder == nullptr)
    applied.refusal = refusal_of_update(state, applied);

  const bool shows_pods = state.shows(Kind::Pod, meta.ns);
  if (!applied.traits().runs_to_completion && !applied.traits().has_operator)
    state.shows(meta.kind, meta.ns);
  find_own_pods(state, applied);

  const Pod* pod = meta.kind == Kind::Pod && !manifest.starts_anew()
                       ? state.cluster().find_pod(meta.ns, meta.name)
                       : nullptr;
  applied.finished |= (pod != nullptr && pod->finished) ||
                      (applied.live != nullptr && applied.live->status.finished);
  if (applied.live == nullptr && !applied.pods.empty() && manifest.is_merged())
    keep_live_tolerations(state, applied);
  learn_added_tolerations(state, applied);
  keep_to_project_nodes(state, applied);
  if (!applied.refusal && !manifest.deploy.is_never_applied())
    applied.refusal = terminating_namespace(state, manifest);
  if (!applied.refusal && !manifest.deploy.is_never_applied())
    applied.refusal = object_count_refusal(state, applied);
  if (applied.unjudged.empty()) applied.unjudged = why_serverless(state, applied);
  if (applied.live != nullptr && !applied.template_changed && applied.unjudged.empty() &&
      !applied.traits().runs_to_completion && applied.set.replicas <= applied.live_set->replicas &&
      !shows_pods) {
    applied.unjudged = "it asks for no new pod, and the snapshot does not show those that it has";
  }
  if (applied.unjudged.empty()) {
    applied.unjudged = why_held(meta, applied.set);
    applied.is_held = !applied.unjudged.empty();
  }
  return applied;
}

}  // namespace schedlint::predict
