#include "engine/live/live_deploy.h"

#include <set>

#include "predict/apply/owners.h"
#include "predict/controllers/pod_factory.h"
#include "schedule/node_predicates.h"

namespace schedlint::engine {
namespace {

bool stands_alone(const Cluster& cluster, const Workload& workload) {
  const Meta& meta = workload.meta;
  if (meta.deleting || workload.status.finished) return false;
  if (meta.kind != Kind::ReplicaSet) return true;
  const bool has_deployment = meta.owner.is(Kind::Deployment) &&
                              cluster.objects().find_workload(meta.ns, meta.owner) != nullptr;
  return workload.pod_set().replicas > 0 && !has_deployment;
}

/// A DaemonSet makes no pod for a node that it no longer selects or tolerates.
bool is_made_again(const NodeIndex& nodes, const Pod& pod) {
  const Owner& owner = pod.meta.owner;
  if (!owner.is(Kind::DaemonSet)) return !owner.empty() && !owner.is(Kind::Job);
  const std::optional<NodeId> node = nodes.find(pod.node_name);
  return node &&
         (schedule::selected_nodes(nodes, *pod.spec) - schedule::repelling_nodes(nodes, *pod.spec))
             .contains(*node);
}

/// A running pod that nothing would make again, and that is judged where it is.
Manifest as_it_stands(const Pod& pod) {
  return {share(Workload{.meta = pod.meta,
                         .pod_sets = {{.shape = shape_of(Kind::Pod),
                                       .pod = {pod.meta.labels, *pod.spec, pod.volumes}}}}),
          subject::Running()};
}

/// Pods whose controller the snapshot does not show. A running one stands for its like siblings.
void add_lone_pods(const Cluster& cluster, const Symbol& ns, bool is_recreated, Deploy& deploy) {
  std::set<std::pair<Symbol, const PodSpec*>> sampled;
  for (const PodPtr& pod : cluster.pods_in(ns)) {
    const Owner& owner = pod->meta.owner;
    if (pod->finished || pod->meta.deleting || owner.is(Kind::Node) ||
        predict::controller_of(cluster, *pod) != nullptr)
      continue;
    if (pod->node_name.empty()) {
      if (!is_recreated) deploy.manifests.push_back(manifest_of(*pod));
    } else if ((owner.empty() || !pod->volumes.empty() ||
                sampled.emplace(owner.name, pod->spec.get()).second) &&
               is_made_again(cluster.nodes(), *pod) == is_recreated) {
      deploy.manifests.push_back(is_recreated ? manifest_of(*pod) : as_it_stands(*pod));
    }
  }
}

}  // namespace

Manifest live_manifest(ObjectPtr workload, ManifestSubject subject) {
  Manifest manifest{std::move(workload), std::move(subject)};
  for (const std::string& rule : manifest.as<Workload>()->waived_rules)
    manifest.waivers.push_back({rule});
  return manifest;
}

Manifest manifest_of(const Pod& pod) {
  const bool is_pending = pod.node_name.empty();
  PodTemplate made_from = predict::template_of(*predict::successor_of(pod));
  if (is_pending) {
    made_from.spec = *pod.spec;
    for (PodVolume& volume : made_from.volumes) volume.claim_template.reset();
  }
  return {share(Workload{pod.meta, {{.shape = shape_of(Kind::Pod), .pod = std::move(made_from)}}}),
          is_pending ? ManifestSubject(subject::Waiting()) : subject::Recreated()};
}

Deploy live_deploy(const Cluster& cluster, const Symbol& ns, bool is_recreated) {
  Deploy deploy;
  for (const Kind kind : {Kind::Deployment, Kind::StatefulSet, Kind::DaemonSet, Kind::ReplicaSet,
                          Kind::ReplicationController, Kind::Job, Kind::CronJob}) {
    for (const Object* object : cluster.objects().list(kind, ns.view(), "")) {
      const auto* live = object_as<Workload>(object);
      if (live == nullptr || !stands_alone(cluster, *live) ||
          (is_recreated && live->pod_set().traits().runs_to_completion))
        continue;
      // The cluster outlives the deploy, which so need not own the object.
      deploy.manifests.push_back(
          live_manifest({ObjectPtr(), object},
                        is_recreated ? ManifestSubject(subject::Recreated()) : subject::Running()));
    }
  }
  for (const Symbol& one : ns.empty() ? cluster.pod_namespaces() : std::vector{ns})
    add_lone_pods(cluster, one, is_recreated, deploy);
  return deploy;
}

Assessment assess_live(const Cluster& cluster, const Deploy& deploy,
                       const ClusterSettings& settings, Options options) {
  options.each = true;
  Assessment assessment = assess(cluster, deploy, settings, options);
  std::erase_if(assessment.findings, [](const Finding& one) { return one.traits.needs_files; });
  for (Finding& finding : assessment.findings) finding.manifest.reset();
  return assessment;
}

void add_live_findings(std::vector<rules::LiveReports::Entry> found, const Symbol& ns,
                       const Options& options, Assessment& assessment) {
  policy::FindingFilter finding_filter = options.finding_filter();
  for (rules::LiveReports::Entry& one : found) {
    if (!ns.empty() && one.object.ns != ns) continue;
    finding_filter.apply({share(Workload{one.object})}, one.findings);
    append(assessment.findings, one.findings);
  }
  assessment.waived += finding_filter.waived();
}

}  // namespace schedlint::engine
