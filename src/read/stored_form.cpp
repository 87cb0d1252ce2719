#include "read/stored_form.h"

#include <map>

#include "model/text.h"
#include "read/decode.h"
#include "read/digests.h"
#include "read/object_type.h"

namespace schedlint::read {
namespace {

// Each lists the keys to keep. `key{ … }` keeps only some of what is below it, through any lists,
// and `~key` marks one that changes as pods come and go.

constexpr std::string_view kMetadata =
    "metadata{ name namespace labels deletionTimestamp ownerReferences{ controller kind name } "
    "annotations{ controller.kubernetes.io/pod-deletion-cost deployment.kubernetes.io/revision "
    "deprecated.daemonset.template.generation pv.kubernetes.io/bind-completed "
    "volume.kubernetes.io/selected-node volume.beta.kubernetes.io/storage-class "
    "storageclass.kubernetes.io/is-default-class storageclass.beta.kubernetes.io/is-default-class "
    "scheduler.alpha.kubernetes.io/node-selector scheduler.alpha.kubernetes.io/defaultTolerations "
    "scheduler.alpha.kubernetes.io/tolerationsWhitelist meta.helm.sh/release-name "
    "argocd.argoproj.io/tracking-id schedlint/ignore } }";

constexpr std::string_view kClaimSpec =
    "spec{ accessModes resources selector storageClassName volumeAttributesClassName volumeMode "
    "volumeName }";

std::string pod_spec_keys() {
  const std::string container =
      "{ name image resources restartPolicy ports{ containerPort hostIP hostPort protocol } }";
  return "spec{ containers" + container + " initContainers" + container +
         " activeDeadlineSeconds affinity hostNetwork nodeName nodeSelector os overhead "
         "preemptionPolicy "
         "priority priorityClassName resourceClaims{ name } resources restartPolicy "
         "runtimeClassName "
         "schedulerName schedulingGates tolerations topologySpreadConstraints volumes{ name "
         "persistentVolumeClaim{ claimName } ephemeral{ volumeClaimTemplate{ " +
         std::string(kClaimSpec) +
         " } } gcePersistentDisk{ pdName readOnly } awsElasticBlockStore{ volumeID } iscsi{ iqn "
         "readOnly } "
         "rbd{ image pool readOnly } } }";
}

std::string workload_keys(Kind kind) {
  const std::string resizes = "{ name resources{ requests } allocatedResources }";
  if (kind == Kind::Pod) {
    return "metadata{ creationTimestamp } " + pod_spec_keys() +
           " status{ phase nominatedNodeName startTime "
           "conditions{ type status reason } containerStatuses" +
           resizes + " initContainerStatuses" + resizes + " }";
  }
  const std::string spec =
      "spec{ replicas selector strategy updateStrategy paused podManagementPolicy ordinals "
      "parallelism "
      "completions completionMode manualSelector managedBy suspend template{ metadata{ labels } " +
      pod_spec_keys() +
      " } volumeClaimTemplates{ metadata{ name annotations{ "
      "volume.beta.kubernetes.io/storage-class } } " +
      std::string(kClaimSpec) + " } }";
  if (kind == Kind::CronJob) return "spec{ suspend jobTemplate{ " + spec + " } }";
  return spec + (kind == Kind::Job ? " status{ succeeded conditions{ type status } }"
                                   : " status{ currentRevision updateRevision }");
}

std::string keys_of(Kind kind) {
  static const std::map<Kind, std::string> kKeys{
      {Kind::Node,
       "spec{ taints{ key value effect } unschedulable } status{ allocatable ~images }"},
      {Kind::PriorityClass, "value globalDefault preemptionPolicy"},
      {Kind::RuntimeClass, "overhead scheduling"},
      {Kind::LimitRange, "spec"},
      {Kind::ResourceQuota, "spec status{ ~used }"},
      {Kind::PodDisruptionBudget, "spec status{ disruptionsAllowed disruptedPods }"},
      {Kind::Service, "spec{ selector }"},
      {Kind::PersistentVolumeClaim, std::string(kClaimSpec) + " status{ phase }"},
      {Kind::PersistentVolume,
       "spec{ accessModes capacity claimRef{ name namespace } csi{ driver volumeHandle } "
       "nodeAffinity storageClassName "
       "volumeAttributesClassName volumeMode awsElasticBlockStore{ volumeID } azureDisk{ diskName "
       "} cinder{ volumeID } "
       "gcePersistentDisk{ pdName } portworxVolume{ volumeID } } status{ phase }"},
      {Kind::StorageClass,
       "metadata{ creationTimestamp } provisioner volumeBindingMode allowedTopologies"},
      {Kind::CSINode, "spec{ drivers{ name allocatable } }"},
      {Kind::CSIDriver, "spec{ storageCapacity }"},
      {Kind::CSIStorageCapacity, "storageClassName nodeTopology capacity maximumVolumeSize"},
      {Kind::VolumeAttachment, "spec{ nodeName source{ persistentVolumeName } }"},
      {Kind::HorizontalPodAutoscaler, "spec{ scaleTargetRef maxReplicas }"},
      {Kind::NodePool,
       "spec{ limits replicas weight template{ metadata{ labels } spec{ nodeClassRef requirements "
       "startupTaints taints } } } "
       "status{ ~resources conditions{ type status } }"}};
  if (is_workload(kind)) return workload_keys(kind);
  return kKeys.contains(kind) ? kKeys.at(kind) : "";
}

struct Filter {
  std::map<std::string, Filter, std::less<>> keys;  ///< Empty keeps everything.
  bool moves = false;
};

Filter parse_filter(const std::string& text) {
  Filter root;
  std::vector<Filter*> open{&root};
  for (std::string_view word : split(text, " ")) {
    if (word == "}") open.pop_back();
    if (word == "}" || word.empty()) continue;
    const bool moves = word.starts_with('~');
    const bool opens = word.ends_with('{');
    word = word.substr(moves ? 1 : 0, word.size() - (moves ? 1 : 0) - (opens ? 1 : 0));
    Filter& child = open.back()->keys[std::string(word)];
    child.moves = moves;
    if (opens) open.push_back(&child);
  }
  return root;
}

const Filter& filter_for(Kind kind) {
  static const std::vector<Filter> kFilters = [] {
    std::vector<Filter> all;
    for (int index = 0; index <= static_cast<int>(Kind::ConfigMap); ++index) {
      all.push_back(
          parse_filter(fmt::format("{} {}", kMetadata, keys_of(static_cast<Kind>(index)))));
    }
    return all;
  }();
  return kFilters.at(static_cast<size_t>(kind));
}

/// Empty where nothing is left of a filtered value.
std::string filtered(const Value& value, const Filter& filter, bool steady_only) {
  const bool whole = filter.keys.empty();
  if (value.is_scalar()) {
    if (!whole || value.type == Value::Type::Null) return {};
    return value.type == Value::Type::String ? json_string(value.text) : std::string(value.text);
  }
  std::vector<std::string> parts;
  for (const Value& child : value.children()) {
    const Filter* below = &filter;
    if (value.type == Value::Type::Map && !whole) {
      const auto found = filter.keys.find(child.key);
      if (found == filter.keys.end() || (steady_only && found->second.moves)) continue;
      below = &found->second;
    }
    std::string text = filtered(child, *below, steady_only);
    if (text.empty()) continue;
    parts.push_back(value.type == Value::Type::Map ? json_string(child.key) + ":" + text
                                                   : std::move(text));
  }
  if (parts.empty() && !whole) return {};
  if (value.type == Value::Type::List) return "[" + join(parts, ",") + "]";
  std::ranges::sort(parts);
  return "{" + join(parts, ",") + "}";
}

}  // namespace

std::string stored_form(Kind kind, const Value& object, bool steady_only) {
  std::string line =
      fmt::format(R"({{"apiVersion":"{}","kind":"{}",{})", api_version_of(kind), name_of(kind),
                  filtered(object, filter_for(kind), steady_only).substr(1));
  if (!is_workload(kind) || kind == Kind::Pod) return line;
  Problems accepted(object);
  const Field root(&object, accepted);
  const Workload workload = decode_workload(decode_meta(kind, root, {}), root);
  line.back() = ',';
  line += fmt::format(R"("digests":{{"template":"{}")", to_text(workload.template_leaves));
  // A ReplicaSet only copies its Deployment's record.
  if (workload.last_applied && workload.meta.owner.empty())
    line += fmt::format(R"(,"lastApplied":"{}")", to_text(*workload.last_applied));
  return line + "}}";
}

std::string stored_list(const std::string& server_version, const std::vector<Kind>& kinds,
                        const std::vector<std::string>& lines, const std::string& day_taken) {
  std::vector<std::string> names;
  names.reserve(kinds.size());
  for (const Kind kind : kinds) names.push_back(json_string(name_of(kind)));
  return fmt::format(
      R"({{"schedlint":{{"version":{},"kubernetes":{},{}"kinds":[{}]}},"apiVersion":"v1","kind":"List","items":[{}{}{}]}}{})",
      kSnapshotVersion, json_string(server_version),
      day_taken.empty() ? "" : fmt::format(R"("taken":"{}",)", day_taken), join(names, ","), '\n',
      join(lines, ",\n"), '\n', '\n');
}

}  // namespace schedlint::read
