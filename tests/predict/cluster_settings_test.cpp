#include <gtest/gtest.h>

#include "tests/support/support.h"

namespace schedlint::test {
namespace {

std::string judge(const std::string& snapshot, const std::string& pod_spec,
                  const std::string& config, const std::string& container = "image: app") {
  return outline(
      assess(header() + snapshot, workload("StatefulSet", "", pod_spec, container), config));
}

std::string annotated_namespace(const std::string& key, const std::string& value) {
  return object(
      "v1", "Namespace",
      "name: default, annotations: {scheduler.alpha.kubernetes.io/" + key + ": '" + value + "'}");
}

TEST(Settings, ExtendedResourceTolerationToleratesTheDevicesTaint) {
  const std::string gpu =
      replaced(node("a", "", "taints: [{key: nvidia.com/gpu, effect: NoSchedule}]"), "pods: 110",
               "pods: 110, nvidia.com/gpu: 1");
  const std::string request = "resources: {limits: {nvidia.com/gpu: 1}}";
  EXPECT_EQ(judge(gpu, "", "", request), "pending, proven, 0/1: missing-toleration");
  EXPECT_EQ(judge(gpu, "", "admissionPlugins: [ExtendedResourceToleration]", request), "fits, 1/1");
}

TEST(Settings, PodNodeSelectorAddsTheNamespacesSelector) {
  const std::string cluster =
      node("a", "pool: web") + annotated_namespace("node-selector", "pool=batch");
  const std::string config = "admissionPlugins: [PodNodeSelector]";
  EXPECT_EQ(judge(cluster, "", ""), "fits, 1/1");
  EXPECT_EQ(judge(cluster, "", config), "pending, proven, 0/1: no-matching-node");
  EXPECT_EQ(judge(cluster, "nodeSelector: {pool: web}", config),
            "refused, proven, 0/1: contradictory-node-rules");
}

TEST(Settings, PodTolerationRestrictionAddsAndLimitsTolerations) {
  const std::string tainted = node("a", "", "taints: [{key: k, effect: NoSchedule}]");
  const std::string config = "admissionPlugins: [PodTolerationRestriction]";
  EXPECT_EQ(judge(tainted + annotated_namespace("defaultTolerations",
                                                R"([{"key":"k","operator":"Exists"}])"),
                  "", config),
            "fits, 1/1");
  const std::string strict =
      node("a") + annotated_namespace("tolerationsWhitelist",
                                      R"([{"operator":"Exists","effect":"NoExecute"}])");
  EXPECT_EQ(judge(strict, "", config), "fits, 1/1");
  EXPECT_EQ(judge(strict, "tolerations: [{key: k, operator: Exists}]", config),
            "refused, proven, 0/1: namespace-limits");
}

TEST(Settings, WorkThatOthersPlaceIsUnknown) {
  const std::string nowhere = "nodeSelector: {pool: none}";
  EXPECT_EQ(judge(node("a"), nowhere, "serverlessNamespaces: [default]"), "unknown, 0/1");
  EXPECT_EQ(judge(node("a"), "resourceClaims: [{name: gpu}]", ""), "unknown, 1/1");
  EXPECT_EQ(judge(node("a"), nowhere + ", schedulerName: tuned", ""), "unknown, 0/1");
  EXPECT_EQ(judge(node("a"), nowhere + ", schedulerName: tuned", "defaultSchedulers: [tuned]"),
            "pending, proven, 0/1: no-matching-node");
  const std::string queued = replaced(workload("StatefulSet", "", nowhere), "{name: web}",
                                      "{name: web, labels: {kueue.x-k8s.io/queue-name: main}}");
  EXPECT_EQ(outline(assess(node("a"), queued)), "unknown, 0/1: no-matching-node");
}

}  // namespace
}  // namespace schedlint::test
