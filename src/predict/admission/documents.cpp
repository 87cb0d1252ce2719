#include "predict/admission/documents.h"

#include "admission/pod_document.h"
#include "model/text.h"
#include "model/well_known.h"

namespace schedlint::predict {
namespace {

using admission::Document;
using admission::OpenEdit;
using admission::Path;
using admission::Request;

/// The fields of a template that may be there without being written in the manifest.
std::vector<OpenEdit> unseen_fields(const AppliedPodSet& applied, bool is_whole, const Path& root) {
  using admission::operator/;
  std::vector<OpenEdit> fields;
  const bool is_exact = applied.manifest->unknown_fields.empty();
  if (!is_whole || applied.keeps_other_fields || !applied.open_fields.empty() || !is_exact)
    fields = {{root / "spec", is_exact}, {root / "metadata" / "annotations", is_exact}};
  // A snapshot does not tell a `false` or a 0 that was set on the live object from a default.
  if (applied.live != nullptr) {
    for (const char* key : {"automountServiceAccountToken", "enableServiceLinks", "hostUsers",
                            "shareProcessNamespace"})
      fields.push_back({root / "spec" / key, true});
  }
  if (applied.traits().has_operator) fields.push_back({root / "metadata" / "labels", true});
  return fields;
}

Document controller_reference(std::string_view kind) {
  return read::list_of({read::map_of({{"kind", kind}, {"controller", read::boolean_of(true)}})});
}

}  // namespace

admission::Attributes attributes_for(const AppliedState& state, const AppliedPodSet& applied,
                                     Kind kind) {
  const Meta& meta = applied.workload().meta;
  admission::Attributes attributes{
      .kind = kind,
      .ns = meta.ns,
      .namespace_object = state.met_by<Namespace>(*applied.manifest, meta.ns, applied.admission)};
  if (kind == meta.kind) {
    attributes.name = meta.name;
    attributes.is_update = applied.live != nullptr;
  } else if (!applied.traits().has_operator) {
    const std::string_view controller = kind == Kind::ReplicaSet            ? "deployment"
                                        : kind == Kind::Job                 ? "cronjob"
                                        : applied.traits().has_replica_sets ? "replicaset"
                                        : applied.traits().one_per_node     ? "daemon-set"
                                        : applied.traits().has_ordinals     ? "statefulset"
                                                                            : "job";
    attributes.likely_user =
        fmt::format("system:serviceaccount:kube-system:{}-controller", controller);
  }
  return attributes;
}

Path path_of_template(Kind kind) { return admission::path_of(shape_of(kind)->pod_template); }

Labels labels_as(const AppliedPodSet& applied, Kind kind) {
  const Meta& meta = applied.workload().meta;
  if (kind == Kind::ReplicaSet && kind != meta.kind) return applied.set.pod.labels;
  Labels own = meta.labels;
  if (kind != meta.kind) {
    own = {};
    for (const read::Value& label :
         (*applied.manifest->content)["spec"]["jobTemplate"]["metadata"]["labels"].children())
      own[Symbol(label.key)] = Symbol(label.text);
  }
  // The API server gives these two their template's, if they have none.
  return own.empty() && (kind == Kind::Job || kind == Kind::ReplicationController)
             ? applied.set.pod.labels
             : own;
}

Document workload_document(const AppliedPodSet& applied, Kind kind, Request& request) {
  using admission::operator/;
  const Meta& meta = applied.workload().meta;
  Document object = Document::copy_of(*applied.manifest->content);
  if (kind != meta.kind && kind == Kind::Job) object = Document(object["spec"]["jobTemplate"]);
  object.set("kind", read::string_of(std::string(name_of(kind))));
  Document metadata = object["metadata"];
  metadata.set("namespace", read::string_of(meta.ns.str()));
  metadata.set("labels", read::map_document(labels_as(applied, kind)));
  if (kind != meta.kind) {
    metadata.set("ownerReferences", controller_reference(meta.kind_name()));
    for (const char* steps : {"metadata name", "spec replicas", "spec strategy"})
      request.leave_open({admission::path_of(steps), false});
  }
  object.set("metadata", std::move(metadata));

  if (applied.traits().is_scalable()) {
    Document spec = object["spec"];
    spec.set("replicas",
             {.type = read::Value::Type::Integer,
              .text = std::to_string(applied.replicas_as_applied.value_or(applied.set.replicas))});
    object.set("spec", std::move(spec));
  }

  const Path root = path_of_template(kind);
  Document* pod = &object;
  for (const std::string& key : root) pod = &*std::ranges::find(pod->children, key, &Document::key);
  pod->replace(admission::pod_document(applied.mutated_template ? *applied.mutated_template : *pod,
                                       applied.set.pod));
  for (OpenEdit& field : admission::filled_in_fields(*pod, root, false))
    request.leave_open(std::move(field));
  for (OpenEdit& field : unseen_fields(applied, true, root)) request.leave_open(std::move(field));
  // A controller, or the API server, labels the template with a hash or with the Job's name.
  if (kind == Kind::Job || kind != meta.kind)
    request.leave_open({root / "metadata" / "labels", true});
  if (applied.live != nullptr) request.leave_open({{"spec", "minReadySeconds"}, true});
  // Defaults, and what the live object or the deploy tool adds.
  for (const char* steps :
       {"status", "metadata annotations", "metadata name", "metadata uid",
        "metadata creationTimestamp", "metadata generation", "metadata managedFields",
        "metadata ownerReferences", "metadata finalizers", "spec strategy", "spec updateStrategy",
        "spec volumeClaimTemplates"})
    request.leave_open({admission::path_of(steps), true});
  for (Path path{"spec"}; path.size() < root.size(); path.push_back(root[path.size()])) {
    for (const char* key :
         {"replicas", "revisionHistoryLimit", "progressDeadlineSeconds", "podManagementPolicy",
          "persistentVolumeClaimRetentionPolicy", "backoffLimit", "completions", "parallelism",
          "completionMode", "suspend", "selector", "manualSelector", "podReplacementPolicy",
          "concurrencyPolicy", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"})
      request.leave_open({path / key, true});
  }
  return object;
}

Document likely_pod_document(const AppliedPodSet& applied, const PodTemplate& model,
                             const Document* mutated, bool is_written) {
  const Meta& meta = applied.workload().meta;
  const read::Value* written = is_written ? applied.written_template() : nullptr;
  Document pod = written == nullptr   ? read::map_of()
                 : mutated != nullptr ? *mutated
                                      : Document::copy_of(*written);
  pod.key.clear();
  pod.set("apiVersion", read::string_of("v1"));
  pod.set("kind", read::string_of("Pod"));
  Document metadata = pod.take("metadata");
  metadata.set("namespace", read::string_of(meta.ns.str()));
  if (!applied.traits().is_bare_pod) {
    metadata.set("generateName", read::string_of(meta.name + "-"));
    metadata.set("ownerReferences", controller_reference(applied.workload().pod_owner_kind()));
  }
  pod.set("metadata", std::move(metadata));
  Document spec = pod.take("spec");
  if (!spec["enableServiceLinks"]) spec.set("enableServiceLinks", read::boolean_of(true));
  spec.set("serviceAccountName", read::string_of(either(applied.set.service_account.str(),
                                                        written != nullptr ? "default" : "")));
  pod.set("spec", std::move(spec));
  return admission::pod_document(std::move(pod), model);
}

void leave_pod_fields_open(const AppliedPodSet& applied, const Document& pod, bool is_written,
                           Request& request) {
  const read::Value* written = is_written ? applied.written_template() : nullptr;
  if (!applied.traits().is_bare_pod)
    request.leave_open(
        {{"metadata", "generateName"},
         !applied.traits().has_replica_sets && !applied.traits().runs_to_completion});
  for (OpenEdit& field : admission::filled_in_fields(pod, {}, true))
    request.leave_open(std::move(field));
  for (OpenEdit& field : unseen_fields(applied, written != nullptr, {}))
    request.leave_open(std::move(field));
  // The model has these, and a snapshot's template gives no document of them.
  if (written == nullptr || applied.traits().one_per_node)
    request.leave_open({{"spec", "affinity"}, false});
  if (written == nullptr) {
    for (const char* key :
         {"dnsPolicy", "enableServiceLinks", "restartPolicy", "terminationGracePeriodSeconds"})
      request.leave_open({{"spec", key}, false});
  }
  for (const Symbol& key : {applied.traits().revision_label, known::kRevisionHash}) {
    if (pod["metadata"]["labels"][key.view()])
      request.leave_open({{"metadata", "labels", key.str()}, false});
  }
}

Document new_pod_document(const AppliedPodSet& applied, const PodTemplate& model, bool is_written,
                          Request& request) {
  Document pod = likely_pod_document(applied, model, applied.mutated_template.get(), is_written);
  leave_pod_fields_open(applied, pod, is_written, request);
  return pod;
}

}  // namespace schedlint::predict
