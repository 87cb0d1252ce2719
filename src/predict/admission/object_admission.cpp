#include "predict/admission/object_admission.h"

#include "admission/chain.h"
#include "admission/pod_document.h"
#include "model/pod_fields.h"
#include "model/text.h"
#include "model/well_known.h"
#include "predict/admission/admission_diff.h"
#include "predict/admission/documents.h"
#include "predict/admission/policy_refusal.h"
#include "read/decode/digests.h"

namespace schedlint::predict {
namespace {

using admission::Document;
using admission::OpenEdit;
using admission::Path;
using admission::Request;

/// Whether the live template is what admission made of this very manifest.
void weigh_template_change(const admission::Effects& effects, AppliedPodSet& applied) {
  if (applied.live == nullptr || !applied.template_changed || applied.choice.template_changed)
    return;
  const Workload& written = applied.workload();
  const auto edit = std::ranges::find_if(effects.open, [](const OpenEdit& one) {
    return !one.by.empty() && one.touches({"spec", "template"});
  });
  const std::optional<FieldSet>& record = applied.live->last_applied;
  bool is_unchanged = false;
  if (applied.mutated_template) {
    Workload mutated = written;
    mutated.pod_set().template_digests =
        read::template_digests(read::to_tree(*applied.mutated_template)->root);
    is_unchanged =
        yields_template(mutated, applied.live_form(), applied.live_set->template_digests);
  }
  if (edit != effects.open.end() && record && record->has(FieldSet::kMarksTemplate)) {
    is_unchanged |= record->has(written.pod_set().template_digests.mark());
  } else if (edit != effects.open.end() &&
             std::ranges::all_of(diff(applied.set.pod, applied.live_set->pod),
                                 [&](const PodFieldInfo& field) {
                                   return field.only_grows ||
                                          applied.set.pod.spec.all_containers().size() !=
                                              applied.live_set->pod.spec.all_containers().size();
                                 }) &&
             keeps_written_fields(applied.live_set->pod.spec, applied.set.pod.spec)) {
    applied.template_editor = edit->by;
  }
  if (!is_unchanged) return;
  applied.template_changed = applied.surely_changed = false;
  applied.set.pod = applied.live_set->pod;
  applied.keeps_other_fields = true;
}

/// Where the live template differs from the manifest, a webhook that sees the workload may be the
/// cause, and may do the same again. kubectl's record can show that it has changed nothing.
void doubt_live_differences(const AppliedState& state, const AppliedPodSet& applied,
                            Request& request) {
  const std::vector<admission::WebhookCall>& calls = request.effects().calls;
  const auto unknown = std::ranges::find(calls, nullptr, &admission::WebhookCall::known);
  if (applied.live == nullptr || unknown == calls.end()) return;
  const std::optional<FieldSet>& record = applied.live->last_applied;
  if (record && record->has(applied.live_set->template_digests.mark(false))) return;
  for (const Path& field :
       fields_that_differ(state, applied.set.pod.spec, applied.live_set->pod.spec)) {
    Path path = path_of_template(applied.workload().meta.kind);
    append(path, field);
    request.leave_open({std::move(path), false, unknown->title});
  }
}

/// Opens each field in which two forms of a template differ.
void open_differences(const Document& before, const Document& after, const Path& path,
                      std::vector<OpenEdit>& open) {
  using admission::operator/;
  if (before == after) return;
  if (before.is_map() && after.is_map()) {
    for (const Document& entry : before.children)
      open_differences(entry, after[entry.key], path / entry.key, open);
    for (const Document& entry : after.children) {
      if (before.find(entry.key) == nullptr)
        open_differences(before[entry.key], entry, path / entry.key, open);
    }
  } else if (before.is_list() && after.is_list() &&
             before.children.size() == after.children.size()) {
    for (size_t at = 0; at < before.children.size(); ++at)
      open_differences(before.children[at], after.children[at], path / std::to_string(at), open);
  } else {
    append_unique(open, OpenEdit{path, false, "an admission policy that these files change"});
  }
}

/// `kind` is the workload's own, or that of the ReplicaSet or Job that it makes.
void admit_as(const AppliedState& state, Kind kind, AppliedPodSet& applied) {
  const Meta& meta = applied.workload().meta;
  const bool is_own = kind == meta.kind;
  Request request(
      attributes_for(state, applied, kind), labels_as(applied, kind),
      [&](Request& own) { return workload_document(applied, kind, own); }, true);
  // The live object, a deploy tool or a CronJob may give it more labels.
  if (!is_own || applied.live != nullptr || applied.manifest->deploy.is_helm_output ||
      applied.manifest->deploy.is_for_argo)
    request.leave_open({{"metadata", "labels"}, true});
  const Path root = path_of_template(kind);
  for (OpenEdit edit : applied.template_effects.open) {
    edit.path.insert(edit.path.begin(), root.begin(), root.end());
    request.leave_open(std::move(edit));
  }
  const admission::Chain& chain = state.admission_chain(applied.admission);
  chain.mutate(request);
  if (is_own) doubt_live_differences(state, applied, request);
  chain.validate(request);

  const admission::Effects& effects = request.effects();
  if (effects.mutated) {
    const Document& before = read::at(request.original(), join(root, "."));
    const Document& after = read::at(*effects.mutated, join(root, "."));
    admission::read_changes(before, after, applied.set.pod);
    // The API server takes a moment to heed a policy, and the workload may get in before that.
    if (state.writes_admission())
      open_differences(before, after, {}, applied.template_effects.open);
    applied.mutated_template = std::make_shared<const Document>(after);
    applied.set.service_account = Symbol(after["spec"]["serviceAccountName"].text);
    if (const Document& count = (*effects.mutated)["spec"]["replicas"];
        is_own && count != request.original()["spec"]["replicas"])
      applied.set.replicas = parse_integer(count.text).value_or(1);
  }
  append(applied.template_effects.made, effects.made);
  for (const OpenEdit& edit : effects.open) {
    if (edit.by.empty()) continue;
    if (edit.touches({"spec", "replicas"}) && !edit.only_adds) applied.count_editor = edit.by;
    if (edit.touches(root)) append_unique(applied.template_effects.open, edit.below(root));
  }
  if (is_own) weigh_template_change(effects, applied);
  std::optional<Refusal> refusal = refusal_by_policy(
      state, effects,
      kind == Kind::Job && !is_own ? FieldPath{"spec", "jobTemplate"} : FieldPath());
  // An apply that changes nothing sends nothing.
  if (applied.refusal || !refusal || (applied.live != nullptr && !applied.template_changed)) return;
  if (!is_own) refusal->resource = Symbol(name_of(kind));
  if (refusal->doubt.empty() && state.writes_admission())
    refusal->doubt =
        "these files also change the cluster's admission policies, and it may meet either form";
  applied.refusal = std::move(refusal);
}

}  // namespace

void admit_workload(const AppliedState& state, AppliedPodSet& applied) {
  const Meta& meta = applied.workload().meta;
  if (meta.kind == Kind::Custom || meta.kind == Kind::Pod || !applied.manifest->is_merged() ||
      applied.refusal || applied.written_template() == nullptr)
    return;
  admit_as(state, meta.kind, applied);
  if (meta.kind == Kind::CronJob) admit_as(state, Kind::Job, applied);
  if (meta.kind == Kind::Deployment && (applied.live == nullptr || applied.template_changed))
    admit_as(state, Kind::ReplicaSet, applied);
}

std::optional<Namespace> admit_namespace(const admission::Chain& chain, const Namespace& written,
                                         bool is_update) {
  const auto make_document = [&](Request& request) {
    request.leave_open({{"metadata", "annotations"}, true});
    Document labels = read::map_document(written.meta.labels);
    return read::map_of(
        {{"kind", "Namespace"},
         {"metadata", read::map_of({{"name", written.meta.name}, {"labels", std::move(labels)}})}});
  };
  Request request(
      {Kind::Namespace, is_update, Symbol(written.meta.name), &written, written.meta.name},
      written.meta.labels, make_document, true);
  chain.mutate(request);
  Namespace admitted = written;
  admitted.meta.labels = request.labels();
  admitted.may_gain_labels = request.is_open({"metadata", "labels"}, false);
  // A label that may be replaced is as little known as one that may be added.
  for (const auto& [key, value] : request.labels()) {
    if (key != known::kNamespaceName && request.is_open({"metadata", "labels", key.str()}, true))
      admitted.meta.labels.erase(key);
  }
  return admitted.may_gain_labels || request.revision() > 0 ? std::optional(std::move(admitted))
                                                            : std::nullopt;
}

std::string editor_of_storage_class(const AppliedState& state, const AppliedPodSet& applied,
                                    const ClaimSpec& claim, const Symbol& volume) {
  const auto make_claim = [&](Request& request) {
    request.leave_open({{}, true});
    Document spec = read::map_of();
    if (claim.storage_class) spec.set("storageClassName", read::string_of(*claim.storage_class));
    return read::map_of({{"spec", std::move(spec)}});
  };
  Request request(attributes_for(state, applied, Kind::PersistentVolumeClaim), {}, make_claim,
                  false);
  request.leave_open({{"metadata"}, true});
  state.admission_chain({}).mutate(request);
  const admission::Effects& effects = request.effects();
  if (effects.mutated && (*effects.mutated)["spec"]["storageClassName"] !=
                             request.original()["spec"]["storageClassName"])
    return effects.made.back().by;
  // A claim of the same template shows whether a webhook replaces the class.
  const Meta& meta = applied.workload().meta;
  const bool was_replaced = std::ranges::any_of(
      state.cluster().objects().list<Claim>(meta.ns, Claim::kKind,
                                            claim_prefix(volume.view(), meta.name)),
      [&](const Claim* live) { return live->spec.storage_class != claim.storage_class; });
  for (const OpenEdit& edit : effects.open) {
    if (!edit.by.empty() && edit.touches({"spec", "storageClassName"}) &&
        (!edit.only_adds || !claim.storage_class || was_replaced))
      return edit.by;
  }
  return {};
}

}  // namespace schedlint::predict
