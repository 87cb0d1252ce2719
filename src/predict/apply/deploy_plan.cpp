#include "predict/apply/deploy_plan.h"

#include "model/collections.h"

namespace schedlint::predict {

DeployPlan::DeployPlan(const Cluster& cluster, const Deploy& deploy)
    : cluster_(cluster),
      deploy_(deploy),
      releases_(deploy.helm_releases.begin(), deploy.helm_releases.end()) {
  for (const Manifest& manifest : deploy.manifests) {
    if (manifest.deploy.is_for_argo) for_argo_.insert(manifest.deploy.release);
    releases_.insert(manifest.deploy.release_name);
    const auto* written = manifest.as<Workload>();
    if (written == nullptr || !manifest.is_merged()) continue;
    releases_.insert(release_in(written->meta.labels));
    const auto* live =
        cluster.objects().find<Workload>(written->meta.ns, written->meta.name, written->meta.kind);
    if (live == nullptr || !manifest.deploy.hook.empty()) continue;
    upgrades_.insert(manifest.deploy.release);
    releases_.insert(live->meta.release);
    if (live->meta.is_from_helm && manifest.deploy.is_helm_output)
      live_helm_releases_.insert(live->meta.release);
  }
  releases_.erase(Symbol());
  if (releases_.empty()) return;
  for (const Manifest& manifest : deploy.manifests) {
    ids_.insert(manifest.meta().id());
    if (manifest.as<Workload>() != nullptr) namespaces_.insert(manifest.meta().ns);
  }
}

DeployStage DeployPlan::stage_of(const Manifest& manifest) const {
  const DeployMarks& marks = manifest.deploy;
  const DeployPhase phase = upgrades_.contains(marks.release) ? marks.on_upgrade : marks.on_install;
  // A hook for the other occasion is still judged, with all else in place.
  if (phase == DeployPhase::Never && !marks.is_never_applied())
    return {marks.on_install == DeployPhase::Main ? DeployPhase::Main : DeployPhase::After,
            marks.wave};
  return {phase, marks.wave};
}

bool DeployPlan::comes_after(const Manifest* object, const Manifest& workload) const {
  if (object == nullptr) return false;
  if (object->deploy.release == workload.deploy.release && stage_of(*object) != stage_of(workload))
    return stage_of(*object) > stage_of(workload);
  // A release keeps its manifests in one array, in file order.
  return std::greater<const Manifest*>()(object, &workload);
}

bool DeployPlan::is_awaited(const Manifest& workload) const {
  const PodSetTraits& traits = workload.pod_sets().front().traits();
  const bool is_hook = stage_of(workload).phase != DeployPhase::Main;
  return !traits.starts_later && (for_argo_.contains(workload.deploy.release) ||
                                  (is_hook && (traits.runs_to_completion || traits.is_bare_pod)));
}

bool DeployPlan::is_held_back(const Manifest* object, const Manifest& workload) const {
  return object != nullptr && stage_of(*object) > stage_of(workload) &&
         ((object->deploy.release == workload.deploy.release && is_awaited(workload)) ||
          object->deploy.is_never_applied());
}

bool DeployPlan::skips(const Manifest& manifest) const {
  const DeployMarks& marks = manifest.deploy;
  if (marks.is_never_applied()) return true;
  if (!marks.is_helm_output || !marks.hook.starts_with("helm.sh/") ||
      for_argo_.contains(marks.release))
    return false;
  // Argo CD runs the hooks of both occasions on every sync.
  if (upgrades_.contains(marks.release))
    return !live_helm_releases_.empty() && marks.on_upgrade == DeployPhase::Never;
  return marks.on_install == DeployPhase::Never &&
         cluster_.knows(Kind::Deployment, manifest.meta().ns);
}

bool DeployPlan::may_prune(const Meta& live) const {
  // Argo CD prunes what only Helm is told to keep.
  return releases_.contains(live.release) && !(live.is_kept && live.is_from_helm) &&
         !ids_.contains(live.id());
}

bool DeployPlan::prunes(const Meta& live) const {
  if (deploy_.helm_releases.empty() || deploy_.incomplete || !live.is_from_helm) return false;
  // The name that a chart is rendered under is often only a guess.
  const bool is_ours = live_helm_releases_.empty() ? contains(deploy_.helm_releases, live.release)
                                                   : live_helm_releases_.contains(live.release);
  return is_ours && live.owner.empty() && (live.ns.empty() || namespaces_.contains(live.ns)) &&
         may_prune(live);
}

std::vector<const Workload*> DeployPlan::pruned_workloads() const {
  std::vector<const Workload*> gone;
  if (deploy_.helm_releases.empty()) return gone;
  for (const Symbol& ns : namespaces_) {
    for (const KindInfo& row : all_kinds()) {
      if (row.is_workload) append(gone, cluster_.objects().list<Workload>(ns, row.kind));
    }
  }
  std::erase_if(gone, [&](const Workload* live) { return !prunes(live->meta); });
  return gone;
}

Symbol DeployPlan::upgraded_release() const {
  if (!live_helm_releases_.empty())
    return live_helm_releases_.size() == 1 ? *live_helm_releases_.begin() : Symbol();
  const std::vector<const Workload*> gone = pruned_workloads();
  return gone.empty() ? Symbol() : gone.front()->meta.release;
}

}  // namespace schedlint::predict
