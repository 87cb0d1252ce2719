#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_node_feature_missing(const Subject& subject, const Failure& /*failure*/,
                                Report& report) {
  report
      .fail(subject,
            "no usable node declares the feature " + quote(schedule::kRestartAllContainers))
      .at_key(customary::kPodSpec / "containers",
              "a restart rule has the action `RestartAllContainers`")
      .help("upgrade the kubelets, or remove the rule");
}

}  // namespace

extern const Rule kNodeFeatureMissing{
    .id = "node-feature-missing",
    .level = Level::Proved,
    .summary = "No node's kubelet declares a feature that the pod needs.",
    .why =
        "From Kubernetes 1.36 a pod with the restart action `RestartAllContainers` goes only to a "
        "node that lists that feature in `status.declaredFeatures`. An older kubelet lists none.",
    .fix = "Upgrade the nodes, or do without the feature.",
    .limits =
        "Alpha features are not checked. It is an error only if some node of the snapshot declares "
        "a feature.",
    .check = on_failure<cause::MissingNodeFeature, check_node_feature_missing>,
};

}  // namespace schedlint::rules
