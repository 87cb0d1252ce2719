#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

void check_evicted_after_toleration(const Subject& subject, Report& report) {
  if (!subject.is_placeable() || subject.failure || subject.outcome.wanted == 0 ||
      !subject.outcome.pools.empty())
    return;
  const PodSpec& spec = *subject.pod().spec;
  const NodeIndex& nodes = subject.nodes();
  NodeSet usable = subject.admitting_nodes();
  if (const auto named = nodes.find(subject.pod().node_name)) usable = NodeSet::of(*named);
  NodeSet evicting;
  const Toleration* limited = nullptr;
  for (const auto& [taint, tainted] : nodes.taints()) {
    if (taint.effect != Effect::NoExecute || subject.state().is_transient(taint) ||
        !tainted.meets(usable))
      continue;
    const Toleration* first = first_tolerating(spec.tolerations, taint);
    if (first == nullptr || !first->seconds) continue;
    evicting |= tainted;
    limited = first;
  }
  if (limited == nullptr || !(usable - evicting).empty()) return;
  report
      .warn(fmt::format("is evicted from every usable node after {}",
                        count_of(limited->seconds.value_or(0), "second")))
      .at(customary::kPodSpec / "tolerations" /
          static_cast<size_t>(limited - spec.tolerations.data()) / "tolerationSeconds")
      .note("the taint does not go by itself from " + node_names(subject, usable))
      .help("remove `tolerationSeconds`");
}

}  // namespace

extern const Rule kEvictedAfterToleration{
    .id = "evicted-after-toleration",
    .level = Level::Warning,
    .summary = "Every usable node has a NoExecute taint that the pod tolerates only for a while.",
    .why =
        "The scheduler ignores `tolerationSeconds`, so the pod is placed, evicted when the time is "
        "up, and placed again, for ever.",
    .fix = "Remove `tolerationSeconds`.",
    .check = check_evicted_after_toleration,
};

}  // namespace schedlint::rules
