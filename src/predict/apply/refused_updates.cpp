// Mirrors the update checks of pkg/apis/{apps,batch,core,storage}/validation/validation.go.

#include "predict/apply/refused_updates.h"

#include "model/text.h"
#include "read/decode/digests.h"
#include "read/document.h"

namespace schedlint::predict {
namespace {

bool same_claim_templates(const PodSet& ours, const PodSet& live) {
  // A snapshot that does not keep `serviceName` does not keep these labels either.
  const bool shows_labels = !live.service_name.empty();
  return std::ranges::equal(
      ours.claim_templates, live.claim_templates, [&](auto& one, auto& other) {
        return one.name == other.name && one.spec.size == other.spec.size &&
               one.spec.modes == other.spec.modes &&
               one.spec.storage_class == other.spec.storage_class &&
               one.spec.block == other.spec.block && one.spec.selector == other.spec.selector &&
               one.spec.volume_name == other.spec.volume_name &&
               (one.labels == other.labels || (!shows_labels && other.labels.empty()));
      });
}

/// The server compares a selector as it is spelt, so a label may not become an expression.
bool respells_selector(const PodSet& written, const PodSet& live) {
  const std::span ours(written.selector.requirements);
  const std::span theirs(live.selector.requirements);
  const auto is_live_label = [&](const Requirement& one) {
    return contains(theirs.first(live.selector_labels), one);
  };
  const auto expressions = ours.subspan(written.selector_labels);
  return !std::ranges::all_of(ours.first(written.selector_labels), is_live_label) ||
         (!expressions.empty() &&
          !std::ranges::equal(expressions, theirs.subspan(live.selector_labels)));
}

/// A suspended Job may be told where to run, and from 1.36 how much to request.
bool only_redirects_job(const AppliedState& state, const AppliedPodSet& applied) {
  const bool resizes = state.has(Feature::SuspendedJobsResize);
  if (!applied.live_set->paused || (applied.live->status.has_started && !resizes) ||
      applied.written_template() == nullptr)
    return false;
  read::Document spec = read::Document::copy_of((*applied.written_template())["spec"]);
  for (const char* key : {"nodeSelector", "tolerations", "schedulingGates"}) spec.erase(key);
  for (read::Document& field : spec.children) {
    if (field.key == "affinity") field.erase("nodeAffinity");
    if (!resizes || (field.key != "containers" && field.key != "initContainers")) continue;
    for (read::Document& container : field.children) container.erase("resources");
  }
  Workload rest{.pod_sets = {applied.set}};
  rest.pod_set().template_digests =
      read::template_digests(read::to_tree(read::map_of({{"spec", std::move(spec)}}))->root);
  return yields_template(rest, {applied.live}, applied.live_set->template_digests);
}

std::string_view changed_key_of_job(const AppliedState& state, const AppliedPodSet& applied) {
  const PodSet& ours = applied.set;
  const PodSet& live = *applied.live_set;
  const auto writes = [&](std::string_view key) {
    return applied.workload().written.has(Digest() / "spec" / key);
  };
  if (applied.template_changed && !only_redirects_job(state, applied)) return "template";
  if (writes("completionMode") && ours.indexed != live.indexed) return "completionMode";
  if (writes("managedBy") && ours.managed_elsewhere != live.managed_elsewhere) return "managedBy";
  // An Indexed Job may change its count together with its parallelism.
  const bool is_elastic = live.indexed && ours.completions == ours.replicas;
  return writes("completions") && ours.completions != live.completions && !is_elastic
             ? "completions"
             : "";
}

/// The key under `spec` that cannot change and does; empty if there is none.
std::string_view changed_immutable_key(const AppliedState& state, const AppliedPodSet& applied) {
  const PodSet& ours = applied.set;
  const PodSet& live = *applied.live_set;
  const Kind kind = applied.workload().meta.kind;
  if (kind == Kind::Job) return changed_key_of_job(state, applied);
  if (kind == Kind::CronJob || kind == Kind::ReplicationController) return {};
  if (!std::ranges::is_permutation(ours.selector.requirements, live.selector.requirements) ||
      respells_selector(applied.workload().pod_set(), live))
    return "selector";
  if (ours.parallel != live.parallel) return "podManagementPolicy";
  if (!live.service_name.empty() && ours.service_name != live.service_name) return "serviceName";
  return same_claim_templates(ours, live) ? "" : "volumeClaimTemplates";
}

/// The server fills in `rollingUpdate`, and a server-side apply takes away only what it owns.
bool keeps_rolling_update(const AppliedPodSet& applied) {
  constexpr Digest kRolling = Digest() / "spec" / "strategy" / "rollingUpdate";
  const LiveForm live = applied.live_form();
  return live.is_server_side && applied.set.strategy.type == Update::Recreate &&
         applied.live_set->strategy.type == Update::Rolling &&
         !live.was_applied(kRolling / "maxSurge") && !live.was_applied(kRolling / "maxUnavailable");
}

/// For objects other than workloads. A field that either side leaves out is not compared.
struct ImmutableChanges {
  const Catalog& applied;
  std::vector<FieldPath> fields;

  template <typename T>
  void compare_as(const Object& written, const Object& live) {
    const T* ours = object_as<T>(&written);
    const T* old = object_as<T>(&live);
    if (ours != nullptr && old != nullptr) compare(*ours, *old);
  }

  void add_if(bool differs, FieldPath field) {
    if (differs) fields.push_back(std::move(field));
  }

  void compare(const Claim& written, const Claim& live) {
    const ClaimSpec& ours = written.spec;
    const ClaimSpec& old = live.spec;
    add_if(ours.storage_class && old.storage_class && ours.storage_class != old.storage_class,
           {"spec", "storageClassName"});
    add_if(ours.modes != old.modes && ours.modes != AccessModes(), {"spec", "accessModes"});
    const auto* its_class = applied.find<StorageClass>(live.class_name());
    const bool can_grow = live.bound && (its_class == nullptr || !its_class->forbids_expansion);
    add_if(ours.size.is_positive() && (can_grow ? ours.size < old.size : ours.size != old.size),
           {"spec", "resources", "requests", "storage"});
    add_if(ours.block && !old.block, {"spec", "volumeMode"});
    add_if(ours.selector && ours.selector != old.selector, {"spec", "selector"});
    add_if(!ours.volume_name.empty() && !old.volume_name.empty() &&
               ours.volume_name != old.volume_name,
           {"spec", "volumeName"});
  }
  void compare(const StorageClass& ours, const StorageClass& old) {
    add_if(ours.provisioner != old.provisioner, {"provisioner"});
    add_if(ours.waits_for_consumer && !old.waits_for_consumer, {"volumeBindingMode"});
  }
  void compare(const Volume& ours, const Volume& old) {
    add_if(ours.node_terms && old.node_terms && ours.node_terms != old.node_terms,
           {"spec", "nodeAffinity"});
    add_if(ours.block && !old.block, {"spec", "volumeMode"});
    add_if(!ours.handle.empty() && !old.handle.empty() && ours.handle != old.handle,
           {"spec", "csi", "volumeHandle"});
  }
  void compare(const RuntimeClass& ours, const RuntimeClass& old) {
    add_if(!ours.handler.empty() && !old.handler.empty() && ours.handler != old.handler,
           {"handler"});
  }
};

}  // namespace

std::optional<Refusal> refusal_of_update(const AppliedState& state, const AppliedPodSet& applied) {
  if (const std::string_view key = changed_immutable_key(state, applied); !key.empty())
    return Refusal{Refusal::Reason::ImmutableField,
                   fmt::format("spec.{}: field is immutable", key),
                   {"spec", key}};
  if (!keeps_rolling_update(applied)) return std::nullopt;
  return Refusal{Refusal::Reason::LeftoverRollingUpdate,
                 "spec.strategy.rollingUpdate: Forbidden: may not be specified when strategy "
                 "`type` is 'Recreate'",
                 {"spec", "strategy", "type"}};
}

std::vector<FieldPath> immutable_changes(const Object& written, const AppliedState& state) {
  const Meta& meta = meta_of(written);
  const Object* old = state.cluster().objects().find(meta.kind, meta.ns.view(), meta.name);
  if (old == nullptr || meta_of(*old).deleting) return {};
  ImmutableChanges changes{state.objects()};
  changes.compare_as<Claim>(written, *old);
  changes.compare_as<StorageClass>(written, *old);
  changes.compare_as<Volume>(written, *old);
  changes.compare_as<RuntimeClass>(written, *old);
  return std::move(changes.fields);
}

}  // namespace schedlint::predict
