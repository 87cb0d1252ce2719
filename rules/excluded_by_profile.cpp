#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_excluded_by_profile(const Subject& subject, const Failure& failure, Report& report) {
  if (failure.obstacle.as<cause::ExcludedByProfile>().by_spread) {
    report
        .fail(subject,
              "the default spread constraints of its scheduler profile allow no usable node")
        .at(customary::kReplicas)
        .help("give it `topologySpreadConstraints` of its own, which take their place");
    return;
  }
  report
      .fail(subject,
            "the `addedAffinity` of its scheduler profile rules out every node that it selects")
      .at_key(customary::kPodSpec /
              (subject.written().node_selector.empty() ? "schedulerName" : "nodeSelector"))
      .help("select nodes that the profile allows, or name another profile in `schedulerName`");
}

}  // namespace

extern const Rule kExcludedByProfile{
    .id = "excluded-by-profile",
    .level = Level::Proved,
    .summary = "The scheduler's profile rules out every node that the pod could have.",
    .why =
        "A profile's `addedAffinity` and its default spread constraints apply to a pod although no "
        "manifest shows them.",
    .fix = "Select other nodes, or another profile.",
    .limits =
        "It needs `schedulerConfig` in the settings. A default constraint only gives a warning.",
    .check = on_failure<cause::ExcludedByProfile, check_excluded_by_profile>,
};

}  // namespace schedlint::rules
