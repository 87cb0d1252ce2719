
#include "engine/live/audit.h"
#include "engine/live/live_deploy.h"
#include "engine/live/present_state.h"
#include "engine/live/scale_up_wait.h"
#include "engine/live/unblocking.h"
#include "model/text.h"
#include "predict/apply/owners.h"
#include "rules/registry.h"
#include "schedule/filters.h"

namespace schedlint::engine {
namespace {

/// Empty while a new node may be on its way.
std::string describe_stall(const ScaleUpWait& wait) {
  if (!wait.refusal.empty()) return "the autoscaler has given up on it: " + printable(wait.refusal);
  if (!wait.overdue_minutes) return {};
  const int64_t minutes = *wait.overdue_minutes;
  return fmt::format("it has waited {}, which is longer than the autoscaler takes to add a node",
                     minutes < 120 ? count_of(minutes, "minute") : count_of(minutes / 60, "hour"));
}

void note_on_failures(const PodStatus& status, Assessment& assessment) {
  for (Finding& finding : assessment.findings) {
    if (!finding.is_failure) continue;
    for (const PodStatus::Holder& holder : status.holders)
      finding.notes.push_back(fmt::format("pod {} on node {} holds {}", quote(holder.pod),
                                          quote(holder.node), holder.what));
    if (!status.changes.empty())
      finding.notes.push_back("the smallest change that would place it: " + status.changes.front());
  }
}

/// `judged` is the pod's own assessment. Findings go to `assessment`.
PodStatus status_of_pending_pod(const Cluster& cluster, const Pod& pod,
                                const WorkloadAssessment& judged, const ClusterSettings& settings,
                                const Options& options, Assessment& assessment) {
  PodStatus status{.name = pod.meta.qualified_name(), .state = "is Pending"};
  const Deploy nothing;
  const predict::AppliedState state(cluster, nothing, settings);
  ClusterOverlay overlay = state.start();
  overlay.drop_waiting(pod);
  if (judged.verdict == Verdict::Unknown) {
    status.state += ": " + judged.reason;
  } else if (!pod.nominated_node.empty() && !judged.fails()) {
    status.state += fmt::format(", and waits for the pods that it preempts to leave node {}",
                                quote(pod.nominated_node));
  } else if (const int64_t open = schedule::Filters(overlay, pod).feasible().count(); open > 0) {
    status.state += fmt::format(", although it fits on {}", count_of(open, "node"));
    add_live_findings({{pod.meta, rules::check(rules::OverlookedPod{pod, open})}}, {}, options,
                      assessment);
  } else {
    const bool may_grow = !state.pools().empty() || !state.unknown_autoscaler().empty();
    const ScaleUpWait wait = scale_up_wait(cluster, pod);
    const std::string stall = may_grow || !wait.refusal.empty() ? describe_stall(wait) : "";
    if (!judged.pools.empty()) {
      status.state +=
          stall.empty()
              ? fmt::format(", until pool {} adds a node", quote(judged.pools.front()))
              : fmt::format(", although pool {} could add a node", quote(judged.pools.front()));
      if (!stall.empty())
        add_live_findings(
            {{pod.meta, rules::check(rules::OverlookedPod{pod, 0, judged.pools.front(), stall})}},
            {}, options, assessment);
    }
    if (!judged.victims.empty()) status.state += ", until it preempts " + sample(judged.victims);
    if (judged.fails()) status.state += ": " + either(judged.scheduler_message, judged.reason);
    if (!stall.empty()) {
      if (status.state.ends_with('.')) status.state.pop_back();
      status.state += "; " + stall;
    }
    const std::optional<Blockade> blockade = find_holders(overlay, pod);
    if (blockade) status.holders = blockade->holders;
    status.changes = changes_that_place(overlay, pod, blockade);
    note_on_failures(status, assessment);
  }
  return status;
}

std::string why_idle(const Cluster& cluster, const Meta& object) {
  const auto* live = cluster.objects().find<Workload>(object.ns, object.name, object.kind);
  return live != nullptr && !live->status.failure.empty()
             ? fmt::format("it has failed ({})", live->status.failure)
             : "it has finished, is being deleted or wants no pod";
}

Assessment assess_pod(const Cluster& cluster, const Pod& pod, const ClusterSettings& settings,
                      const Options& options) {
  Assessment assessment =
      assess_live(cluster, {.manifests = {manifest_of(pod)}}, settings, options);
  WorkloadAssessment& judged = assessment.workloads.front();
  if (pod.node_name.empty() && !pod.finished) {
    if (options.explain)
      judged.pod = status_of_pending_pod(cluster, pod, judged, settings, options, assessment);
    return assessment;
  }
  judged.pod = {pod.meta.qualified_name(), pod.node_name.str(), state_of_bound_pod(cluster, pod)};
  if (pod.finished && pod.trouble && !judged.fails()) {
    judged.verdict = Verdict::Unknown;
    judged.reason = "it " + judged.pod->state;
    judged.placed = 0;
  }
  for (Finding& finding : assessment.findings) {
    if (finding.is_failure) finding.when = Circumstance::IfMadeAgain;
  }
  return assessment;
}

}  // namespace

Assessment assess_one(const Cluster& cluster, const Meta& object, const ClusterSettings& settings,
                      Options options) {
  if (object.kind == Kind::Pod)
    return assess_pod(cluster, *cluster.find_pod(object.ns, object.name), settings, options);
  // An audit comes to a ReplicaSet by way of its Deployment.
  const Meta* judged = &object;
  if (const auto* owner = object.owner.is(Kind::Deployment)
                              ? cluster.objects().find<Workload>(
                                    object.ns, object.owner.name.view(), Kind::Deployment)
                              : nullptr)
    judged = &owner->meta;
  const ObjectId id = judged->id();
  options.only = [&](const Manifest& live) {
    const Meta& meta = live.meta();
    return meta.id() == id || (object.kind == Kind::CronJob && meta.owner.is(Kind::CronJob) &&
                               meta.owner.name == object.name);
  };
  Assessment assessment = audit(cluster, object.ns, settings, options);
  if (assessment.workloads.empty())
    assessment.not_checked.push_back(
        fmt::format("{}: {}", object.title(), why_idle(cluster, object)));
  if (!options.explain || assessment.workloads.empty()) return assessment;

  options.only = nullptr;
  for (const PodPtr& pod : cluster.pods_in(object.ns)) {
    if (!pod->node_name.empty() || pod->finished || pod->meta.deleting ||
        predict::workload_of(cluster, *pod).id() != id)
      continue;
    const Assessment alone = assess_live(cluster, {.manifests = {manifest_of(*pod)}}, settings,
                                         options.without_details());
    assessment.workloads.front().pod = status_of_pending_pod(cluster, *pod, alone.workloads.front(),
                                                             settings, options, assessment);
    break;
  }
  return assessment;
}

}  // namespace schedlint::engine
