#include "engine/audit.h"

#include <set>

#include "model/text.h"
#include "policy/decision.h"
#include "predict/apply/owners.h"
#include "predict/controllers/pod_factory.h"

namespace schedlint::engine {
namespace {

Manifest manifest_of(ObjectPtr workload) {
  Manifest manifest{.object = std::move(workload), .is_whole = true};
  for (const std::string& rule : manifest.as<Workload>()->waived_rules)
    manifest.waivers.push_back({rule});
  return manifest;
}

bool stands_alone(const Cluster& cluster, const Workload& workload) {
  const Meta& meta = workload.meta;
  if (meta.deleting || workload.status.finished) return false;
  if (meta.kind != Kind::ReplicaSet) return true;
  const bool has_deployment = meta.owner.is(Kind::Deployment) &&
                              cluster.objects().find<Workload>(meta.ns, meta.owner.name.view(),
                                                               Kind::Deployment) != nullptr;
  return workload.pod_set().replicas > 0 && !has_deployment;
}

/// A Pending pod as it is, or a running one as its controller would make it again.
Workload as_workload(const Pod& pod) {
  Workload workload{.meta = pod.meta,
                    .pod_sets = {{.shape = shape_of(Kind::Pod), .pod = predict::template_of(pod)}},
                    .replaced = true,
                    .admitted = pod.node_name.empty()};
  if (workload.admitted) workload.pod_set().pod.spec = *pod.spec;
  for (PodVolume& volume : workload.pod_set().pod.volumes) {
    if (workload.admitted) volume.claim_template.reset();
  }
  return workload;
}

/// Pods whose controller the snapshot does not show. One stands for its like siblings.
void add_lone_pods(const Cluster& cluster, const Symbol& ns, bool running, Release& release) {
  std::set<std::pair<Symbol, const PodSpec*>> sampled;
  for (const auto& [name, pod] : cluster.pods_in(ns)) {
    const Owner& owner = pod->meta.owner;
    const bool comes_back = !owner.empty() && !owner.is(Kind::Node) && !owner.is(Kind::DaemonSet) &&
                            !owner.is(Kind::Job);
    if (pod->finished || pod->meta.deleting || pod->node_name.empty() == running ||
        (running && !comes_back) || predict::controller_of(cluster, *pod) != nullptr)
      continue;
    if (!running || !pod->volumes.empty() || sampled.emplace(owner.name, pod->spec.get()).second)
      release.manifests.push_back(as_manifest(as_workload(*pod)));
  }
}

/// With `afresh`, as if their pods were gone.
Release live_release(const Cluster& cluster, const Symbol& ns, bool afresh,
                     const Options& options) {
  Release release;
  for (const Kind kind : {Kind::Deployment, Kind::StatefulSet, Kind::DaemonSet, Kind::ReplicaSet,
                          Kind::ReplicationController, Kind::Job, Kind::CronJob}) {
    for (const Object* object : cluster.objects().list(kind, ns.view(), "")) {
      const auto* live = std::get_if<Workload>(object);
      if (live == nullptr || !stands_alone(cluster, *live) ||
          (afresh && live->pod_set().traits().runs_to_completion))
        continue;
      Manifest manifest = manifest_of({ObjectPtr(), object});  // The cluster outlives the release.
      if ((afresh || live->replaced) && (!options.only || options.only(manifest))) {
        Workload workload = *live;
        workload.replaced = afresh;
        workload.pod_set().paused &= !afresh;
        manifest.object = share(std::move(workload));
      }
      if (!afresh) manifest.previous = manifest.object;
      release.manifests.push_back(std::move(manifest));
    }
  }
  for (const Symbol& one : ns.empty() ? cluster.pod_namespaces() : std::vector{ns})
    add_lone_pods(cluster, one, afresh, release);
  return release;
}

Assessment assess_live(const Cluster& cluster, const Release& release,
                       const ClusterSettings& settings, Options options) {
  options.each = true;
  Assessment assessment = assess(cluster, release, settings, options);
  std::erase_if(assessment.findings, [](const Finding& one) { return one.traits.needs_files; });
  for (Finding& finding : assessment.findings) finding.manifest.reset();
  return assessment;
}

bool fails(const WorkloadAssessment& workload) {
  return workload.verdict == Verdict::Pending || workload.verdict == Verdict::Refused;
}

/// Admission may have made a Pending pod more than its template, which then fits where it does not.
void add_unexplained_pods(const Cluster& cluster, const ClusterSettings& settings,
                          const Options& options, Assessment& assessment) {
  std::set<std::string> fitting;
  for (const WorkloadAssessment& workload : assessment.workloads) {
    if (workload.verdict == Verdict::Fits) fitting.insert(workload.meta.id());
  }
  Release pods;
  for (const Pod* pod : cluster.waiting()) {
    const Workload* controller = predict::controller_of(cluster, *pod);
    if (controller != nullptr && !pod->meta.deleting && fitting.contains(controller->meta.id()))
      pods.manifests.push_back(as_manifest(as_workload(*pod)));
  }
  if (pods.manifests.empty()) return;
  Options all = options;
  all.only = nullptr;
  const Assessment more = assess_live(cluster, pods, settings, all);
  std::ranges::copy_if(more.workloads, std::back_inserter(assessment.workloads),
                       [](const auto& one) { return one.verdict != Verdict::Fits; });
  std::ranges::copy_if(more.findings, std::back_inserter(assessment.findings),
                       &Finding::is_failure);
  for (const NotChecked& line : more.not_checked) add_grouped(assessment.not_checked, line);
}

}  // namespace

Manifest as_manifest(Workload workload) { return manifest_of(share(std::move(workload))); }

Assessment audit(const Cluster& cluster, const Symbol& ns, const ClusterSettings& settings,
                 const Options& options) {
  Assessment now =
      assess_live(cluster, live_release(cluster, ns, false, options), settings, options);
  add_unexplained_pods(cluster, settings, options, now);
  Options failures_only = options;
  failures_only.looks_ahead = false;
  Assessment again =
      assess_live(cluster, live_release(cluster, ns, true, options), settings, failures_only);
  std::map<std::string, size_t> places;
  for (size_t at = 0; at < now.workloads.size(); ++at) places[now.workloads[at].meta.id()] = at;
  std::multimap<std::string, Finding> failures;
  for (Finding& finding : again.findings) {
    if (finding.is_failure) failures.emplace(finding.object, std::move(finding));
  }
  std::set<std::string> cannot_return;
  for (WorkloadAssessment& workload : again.workloads) {
    const std::string id = workload.meta.id();
    const auto [place, is_new] = places.try_emplace(id, now.workloads.size());
    if (is_new) now.workloads.push_back(workload);
    WorkloadAssessment& entry = now.workloads[place->second];
    if (!is_new && (fails(entry) || (!fails(workload) && entry.verdict != Verdict::Unknown)))
      continue;
    const std::string title = workload.meta.title();
    for (auto [at, end] = failures.equal_range(id); at != end && fails(workload); ++at) {
      if (workload.running > 0)
        at->second.message.insert(title.size(), " runs now, but once its pods are replaced it");
      now.findings.push_back(std::move(at->second));
      cannot_return.insert(id);
    }
    workload.decision = Decision::Reject;  // Lowered below.
    entry = std::move(workload);
  }
  std::erase_if(now.findings, [&](const Finding& one) {
    return one.traits.foresees_failure && !one.is_failure && cannot_return.contains(one.object);
  });
  policy::decide_again(now);
  return now;
}

}  // namespace schedlint::engine
