#include "engine/live/present_state.h"

#include "engine/live/live_deploy.h"
#include "engine/live/snapshot_time.h"
#include "model/text.h"
#include "predict/apply/owners.h"
#include "predict/health.h"
#include "rules/ailments.h"
#include "rules/registry.h"

namespace schedlint::engine {
namespace {

using predict::Health;
using Sort = predict::Ailment::Sort;

Verdict verdict_for(Sort sort) {
  if (sort == Sort::Refused || sort == Sort::Rejected) return Verdict::Refused;
  return contains(std::array{Sort::OnDeadNode, Sort::Unscheduled, Sort::Terminating, Sort::NotMade},
                  sort)
             ? Verdict::Pending
             : Verdict::Unknown;
}

void correct_verdict(const Health& health, WorkloadAssessment& entry) {
  const predict::Ailment& chief = health.ailments.front();
  const bool is_about_to_fit = chief.sort == Sort::Unscheduled && entry.verdict != Verdict::Fits;
  if (entry.fails() || is_about_to_fit || chief.sort == Sort::Gated) return;
  entry.verdict = verdict_for(chief.sort);
  entry.reason = rules::describe_ailment(*health.object, chief);
  entry.placed = std::min(entry.placed, entry.fails() ? health.ready.value_or(0) : entry.running);
  if (health.is_beyond_scheduling()) {
    entry.reason += "; scheduling is not the cause";
    entry.nodes.clear();
  }
}

/// Sorts out each namespace's pods once.
class Surveys {
 public:
  explicit Surveys(const Cluster& cluster) : cluster_(cluster) {}

  const predict::HealthSurvey& of(const Symbol& ns) {
    return by_namespace_.try_emplace(ns, cluster_, ns).first->second;
  }

 private:
  const Cluster& cluster_;
  std::map<Symbol, predict::HealthSurvey> by_namespace_;
};

class HealthReport {
 public:
  HealthReport(const Cluster& cluster, const Options& options, Assessment& assessment)
      : cluster_(cluster), assessment_(assessment), filter_(options.finding_filter()) {
    for (size_t at = 0; at < assessment.findings.size(); ++at) {
      const Finding& finding = assessment.findings[at];
      if ((finding.is_failure || finding.traits.is_observed) && finding.when == Circumstance::Now)
        failures_[finding.object] = at;
    }
  }

  void add(const Health& health, const Workload& live, WorkloadAssessment& entry) {
    if (health.is_well()) return;
    const auto* ns = cluster_.objects().find<Namespace>(live.meta.ns.view());
    if (ns != nullptr && ns->meta.deleting) return;
    Health unexplained = health;
    unexplained.is_just_starting = is_just_starting(health);
    if (const auto failure = failures_.find(live.meta.id()); failure != failures_.end())
      take_explained(assessment_.findings[failure->second], unexplained);
    std::vector<Finding> findings = rules::check(unexplained);
    for (Finding& finding : findings)
      finding.is_failure = &finding == findings.data() && !unexplained.ailments.empty();
    filter_.apply(live_manifest(share(live), subject::Running()), findings);
    entry.decision = std::max(entry.decision, decide(findings));
    append(assessment_.findings, findings);
    if (!health.ailments.empty()) correct_verdict(health, entry);
    if (!health.ailments.empty() && health.ready == 0) all_down_.insert(live.meta.id());
  }

  void finish() {
    assessment_.waived += filter_.waived();
    // What might go wrong with its pods later is beside the point while none serves.
    std::erase_if(assessment_.findings, [&](const Finding& one) {
      return one.traits.foresees_failure && !one.traits.is_requirement && !one.is_failure &&
             all_down_.contains(one.object);
    });
  }

 private:
  bool is_just_starting(const Health& health) {
    constexpr std::chrono::minutes kUsualStart(2);
    if (health.ailments.size() != 1 || !health.is_chiefly(Sort::Starting)) return false;
    if (!now_) now_ = latest_time_in(cluster_);
    return std::ranges::all_of(health.ailments.front().pods, [&](const Pod* pod) {
      return age_of(*pod, *now_).value_or(kUsualStart) < kUsualStart &&
             (health.ready > 0 || !pod->spec->restarts_always);
    });
  }

  /// A predicted failure says more of missing pods than the cluster does, so it stands for them.
  static void take_explained(Finding& failure, Health& health) {
    std::erase_if(health.ailments, [&](const predict::Ailment& one) {
      const bool is_cause_of_its_own =
          one.sort == Sort::OnDeadNode || (one.sort == Sort::Failing && !one.container.empty());
      if (!is_cause_of_its_own &&
          !contains(std::array{Sort::NotMade, Sort::Unseen, Sort::Unscheduled}, one.sort))
        failure.notes.push_back("in the cluster now, " +
                                rules::describe_ailment(*health.object, one));
      return !is_cause_of_its_own;
    });
  }

  const Cluster& cluster_;
  Assessment& assessment_;
  policy::FindingFilter filter_;
  std::map<ObjectId, size_t> failures_;
  std::set<ObjectId> all_down_;
  std::optional<std::chrono::sys_seconds> now_;
};

void report_on_workloads(const Cluster& cluster, Surveys& surveys, const Options& options,
                         Assessment& assessment) {
  HealthReport report(cluster, options, assessment);
  for (WorkloadAssessment& entry : assessment.workloads) {
    const Meta& meta = entry.meta;
    if (const Pod* pod = meta.kind == Kind::Pod ? cluster.find_pod(meta.ns, meta.name) : nullptr) {
      report.add(surveys.of(meta.ns).of(*pod), {pod->meta}, entry);
    } else if (const auto* live = cluster.objects().find<Workload>(meta.ns, meta.name, meta.kind)) {
      report.add(surveys.of(meta.ns).of(*live, entry.replicas), *live, entry);
    }
  }
  report.finish();
}

void report_on_lone_pods(const Cluster& cluster, Surveys& surveys, const Symbol& ns,
                         const Options& options, Assessment& assessment) {
  std::set<ObjectId> judged;
  for (const WorkloadAssessment& entry : assessment.workloads) {
    if (entry.meta.kind == Kind::Pod) judged.insert(entry.meta.id());
  }
  HealthReport report(cluster, options, assessment);
  for (const Symbol& one : ns.empty() ? cluster.pod_namespaces() : std::vector{ns}) {
    for (const Pod* pod : surveys.of(one).lone_pods()) {
      const Health health = surveys.of(one).of(*pod);
      if (health.is_well() || judged.contains(pod->meta.id())) continue;
      const int64_t running = pod->finished ? 0 : 1;
      report.add(health, {pod->meta},
                 assessment.workloads.emplace_back(WorkloadAssessment{.meta = pod->meta,
                                                                      .verdict = Verdict::Fits,
                                                                      .replicas = 1,
                                                                      .placed = running,
                                                                      .running = running}));
    }
  }
  report.finish();
}

}  // namespace

void add_health_of_workloads(const Cluster& cluster, const Options& options,
                             Assessment& assessment) {
  Surveys surveys(cluster);
  report_on_workloads(cluster, surveys, options, assessment);
}

void add_health_of_audit(const Cluster& cluster, const Symbol& ns, const Options& options,
                         Assessment& assessment) {
  Surveys surveys(cluster);
  report_on_workloads(cluster, surveys, options, assessment);
  report_on_lone_pods(cluster, surveys, ns, options, assessment);
  add_dead_nodes(cluster, cluster.nodes().all(), ns, options, assessment);
}

void add_dead_nodes(const Cluster& cluster, const NodeSet& nodes, const Symbol& ns,
                    const Options& options, Assessment& assessment) {
  const NodeIndex& index = cluster.nodes();
  std::vector<rules::LiveReports::Entry> found;
  for (const NodeId id : index.by_name(
           nodes.where([&](NodeId one) { return index[one].kubelet != Node::Kubelet::Ready; }))) {
    rules::DeadNode dead{index[id]};
    for (const Pod* pod : cluster.loads()[id].pods) {
      const bool is_expected =
          pod->meta.owner.is(Kind::DaemonSet) ||
          (pod->meta.owner.is(Kind::Node) && index[id].kubelet != Node::Kubelet::Unreachable);
      if ((!ns.empty() && pod->meta.ns != ns) || is_expected) continue;
      dead.workloads.push_back(predict::workload_of(cluster, *pod).title());
      ++dead.pods;
    }
    sort_unique(dead.workloads);
    if (ns.empty() || dead.pods > 0) found.push_back({index[id].meta, rules::check(dead)});
  }
  add_live_findings(std::move(found), {}, options, assessment);
}

std::string state_of_bound_pod(const Cluster& cluster, const Pod& pod) {
  const std::string node = quote(pod.node_name);
  const std::string reason =
      pod.trouble && !pod.trouble->reason.empty() ? fmt::format(" ({})", pod.trouble->reason) : "";
  if (pod.finished) return pod.trouble ? "has failed" + reason : "has finished";
  if (!cluster.nodes().find(pod.node_name))
    return fmt::format("is bound to node {}, which the snapshot does not show", node);
  if (predict::is_on_dead_node(cluster, pod))
    return fmt::format("is {}on node {}, which is unreachable or not ready",
                       pod.meta.deleting ? "Terminating " : "", node);
  if (pod.meta.deleting) return "is Terminating on node " + node;
  if (pod.ready) return "runs on node " + node;
  return fmt::format("has node {}, but is not ready{}; that is not the scheduler's doing", node,
                     reason);
}

}  // namespace schedlint::engine
