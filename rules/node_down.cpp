#include "model/text.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_node_down(const DeadNode& dead, Report& report) {
  const bool is_unreachable = dead.node.kubelet == Node::Kubelet::Unreachable;
  const std::string_view state = is_unreachable ? "is unreachable" : "is not ready";
  if (dead.workloads.empty()) {
    report
        .warn_or_note(is_unreachable,
                      fmt::format("{}, and has no pods except static and DaemonSet pods", state))
        .at({"spec", "taints"})
        .help(is_unreachable ? "repair it or delete it"
                             : "repair it or delete it, unless it is just starting");
    return;
  }
  constexpr size_t kMostNamed = 10;
  report.warn(fmt::format("{}, with {} on it", state, count_of(dead.pods, "pod")))
      .at({"spec", "taints"})
      .note("they belong to " + sample(dead.workloads, kMostNamed))
      .help("repair it, or delete it if it will not come back, which also ends its pods");
}

}  // namespace

extern const Rule kNodeDown{
    .id = "node-down",
    .level = Level::Warning,
    .traits = {.is_observed = true},
    .summary = "In an audit: a node is unreachable or not ready.",
    .why =
        "Its pods are down until they are evicted, which takes five minutes by default. Those of a "
        "StatefulSet stay down until the node returns or is deleted.",
    .fix = "Repair the node, or delete it if it will not come back.",
    .limits =
        "It is a note for a node that is not ready and has only static pods and those of "
        "DaemonSets, since such a node may just be starting.",
    .check_dead_node = check_node_down,
};

}  // namespace schedlint::rules
