#include "model/text.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

/// Whether other pods have filled the node, and none of them could be preempted.
bool is_full_of_equals(const Subject& subject, NodeId node) {
  // A pod that takes much of the node itself shows nothing of how full others keep it.
  constexpr int64_t kLeastPodsInNode = 4;
  const Resources& requests = subject.pod().requests();
  const Resources& room = subject.end.nodes().allocatable(node);
  const NodeLoad& load = subject.end.load(node);
  return pods_that_fit(requests, room, load.requested) == 0 &&
         pods_that_fit(requests, room) >= kLeastPodsInNode &&
         std::ranges::none_of(load.pods, [&](const Pod* other) {
           return other->priority() < subject.pod().priority();
         });
}

void check_daemonset_without_priority(const Subject& subject, Report& report) {
  if (!subject.traits().one_per_node || subject.failure ||
      !subject.written().priority_class.empty() || !subject.pod().spec->priority)
    return;
  NodeSet full;
  for (const Placement one : subject.outcome.placed) {
    if (is_full_of_equals(subject, one.node)) full.insert(one.node);
  }
  if (full.empty()) return;
  report.warn("has no priority class, so full nodes can lock it out")
      .at_key(customary::kPodSpec, "no `priorityClassName` here")
      .note("these nodes have no room to spare for it: " + node_names(subject, full))
      .note(
          "when its pod is replaced, another pod can take the room, and no autoscaler helps a "
          "DaemonSet")
      .help("give it a PriorityClass above that of ordinary pods");
}

}  // namespace

extern const Rule kDaemonsetWithoutPriority{
    .id = "daemonset-without-priority",
    .level = Level::Warning,
    .summary = "A DaemonSet has no priority class, and some of its nodes are full.",
    .why =
        "Each of its pods is tied to one node. Once other pods take the room there, it stays "
        "Pending unless it can preempt them.",
    .fix = "Give it a PriorityClass above that of ordinary pods.",
    .limits = "It reports nothing while every node has room for one more of its pods.",
    .check = check_daemonset_without_priority,
};

}  // namespace schedlint::rules
