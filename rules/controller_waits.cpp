#include "model/text.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_controller_waits(const Subject& subject, Report& report) {
  using For = predict::EndlessWait::For;
  if (!subject.wait) return;
  const auto& [what, pod, node] = *subject.wait;
  const PodSetTraits& traits = subject.traits();
  if (what == For::OldRevision) {
    report
        .warn(fmt::format("lacks pod {}, and its partition keeps that pod on the old template",
                          quote(pod)))
        .at({"spec", "updateStrategy", "rollingUpdate", "partition"})
        .note(
            "the pod cannot be created from the old template, and the partition keeps this update "
            "from it")
        .help("lower the partition");
  } else if (what == For::UnreadyPod) {
    report.warn(fmt::format("would make no new pod until {} is ready", quote(pod)))
        .at_key(customary::kTemplate)
        .note(
            "with `podManagementPolicy: OrderedReady` it waits for each pod, even a broken one "
            "that this update would fix")
        .help(
            fmt::format("if it does not become ready, delete {} once this is applied", quote(pod)));
  } else {
    report
        .warn(fmt::format("would wait for ever for pod {}, on the unreachable node {}", quote(pod),
                          quote(node)))
        .at_key(traits.has_ordinals ? customary::kTemplate : FieldPath{"spec", traits.strategy_key})
        .note(traits.has_ordinals
                  ? "a StatefulSet creates a pod only once the old pod of that name has gone"
              : traits.one_per_node ? "such pods use up `maxUnavailable`, so no other is replaced"
                                    : "`Recreate` stops all the old pods, and starts no new one "
                                      "until they have gone")
        .help("repair the node, or delete it if it will not come back");
  }
}

}  // namespace

extern const Rule kControllerWaits{
    .id = "controller-waits",
    .level = Level::Warning,
    .summary = "A controller waits for a pod that is not ready, or that is on a dead node.",
    .why =
        "An ordered StatefulSet does nothing while one of its pods is not ready. A StatefulSet, a "
        "DaemonSet and `Recreate` wait for old pods to end, and a dead kubelet never says that "
        "they have. A StatefulSet's `partition` can keep your update from a pod that the old "
        "template fails to create.",
    .fix =
        "Delete the broken pod after the apply, delete a node that will not come back, or lower "
        "the partition.",
    .limits = "It is never an error, since the pod may become ready and the node may return.",
    .check = check_controller_waits,
};

}  // namespace schedlint::rules
