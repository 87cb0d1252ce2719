#include "model/collections.h"
#include "predict/apply/owners.h"
#include "rules/disruption.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

void report_stuck_pods(const std::vector<const predict::Displacement::Displaced*>& stuck,
                       Report& report) {
  const std::vector<Placement> pods = transformed(stuck, &predict::Displacement::Displaced::was);
  Diagnostic finding = report.warn(fmt::format("is {} short while those nodes are unreachable",
                                               count_of(std::ssize(pods), "pod")));
  if (stuck.front()->node) {
    finding.at(customary::kPodSpec / "tolerations")
        .note(
            "its new pods tolerate `node.kubernetes.io/unreachable`, so they may be placed on "
            "those nodes")
        .help("narrow the toleration");
  } else if (pods.front().pod->meta.owner.is(Kind::StatefulSet)) {
    finding.at({"kind"})
        .note("a StatefulSet replaces a pod only once it has gone, and these stay Terminating: " +
              pod_names(pods))
        .help(
            "if a node will not come back, delete it; for a planned drain, add `--node-state "
            "drained`");
  } else {
    finding.at(customary::kPodSpec / "tolerations")
        .note(
            "these tolerate `node.kubernetes.io/unreachable` for ever, so they are never "
            "evicted: " +
            pod_names(pods))
        .help("narrow the toleration, or give it `tolerationSeconds`");
  }
}

void check_stuck_pods(const DisruptionSubject& subject, LiveReports& reports) {
  const predict::Displacement* outage = subject.scenario(NodeState::Unreachable);
  if (outage == nullptr) return;
  const Cluster& cluster = subject.state.cluster();
  std::map<ObjectId, std::vector<const predict::Displacement::Displaced*>> by_workload;
  for (const auto& one : outage->displaced()) {
    if (one.is_stuck) by_workload[predict::workload_of(cluster, *one.was.pod).id()].push_back(&one);
  }
  for (const auto& entry : by_workload) {
    reports.on(predict::workload_of(cluster, *entry.second.front()->was.pod),
               [&](Report& report) { report_stuck_pods(entry.second, report); });
  }
}

}  // namespace

extern const Rule kStuckOnUnreachableNode{
    .id = "stuck-on-unreachable-node",
    .level = Level::Warning,
    .summary = "In a what-if: a pod on an unreachable node is not replaced.",
    .why =
        "A StatefulSet waits for its old pod to end, and a dead kubelet never says that it has. A "
        "pod that tolerates every taint is not evicted at all.",
    .fix =
        "Delete a node that will not come back. If a toleration matches every taint, give it a key "
        "or `tolerationSeconds`.",
    .limits =
        "It says nothing about a planned drain. Use `--node-state drained` to ask only about that.",
    .check_disruption = check_stuck_pods,
};

}  // namespace schedlint::rules
