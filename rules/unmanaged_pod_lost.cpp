#include "rules/disruption.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_lost_pods(const DisruptionSubject& subject, LiveReports& reports) {
  for (const predict::Displacement::Displaced& one : subject.scenarios.front().displaced()) {
    const Pod& pod = *one.was.pod;
    if (one.goes_with_node || one.successor.pod || !pod.meta.owner.empty()) continue;
    const std::string_view how = std::array{"goes with", "is evicted from", "is preempted on"}.at(
        static_cast<size_t>(one.cause));
    reports.on(pod.meta, [&](Report& report) {
      report
          .warn(fmt::format("{} node {}, and has no controller to bring it back", how,
                            quote(pod.node_name)))
          .at({"metadata", "ownerReferences"})
          .help("run it from a Deployment or a StatefulSet");
    });
  }
}

}  // namespace

extern const Rule kUnmanagedPodLost{
    .id = "unmanaged-pod-lost",
    .level = Level::Warning,
    .summary = "In a what-if: a pod that has no controller is driven off its node.",
    .why = "Nothing recreates it, and `kubectl drain` refuses it without `--force`.",
    .fix = "Run it from a Deployment or a StatefulSet.",
    .check_disruption = check_lost_pods,
};

}  // namespace schedlint::rules
