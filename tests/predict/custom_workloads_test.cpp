#include "model/text.h"
#include "tests/support/repository.h"

namespace schedlint::test {
namespace {

using testing::HasSubstr;

class CustomWorkload : public Repository {
 protected:
  static std::string rollout(const std::string& spec, const std::string& pod_spec,
                             const std::string& container = "image: app") {
    return replaced(workload("Rollout", spec, pod_spec, container), "apps/v1",
                    "argoproj.io/v1alpha1");
  }
  const std::string apart = apart_by("kubernetes.io/hostname");
};

TEST_F(CustomWorkload, ARolloutIsJudgedLikeAReplicaSet) {
  EXPECT_EQ(outline(assess(header() + node("a"), rollout("replicas: 2", apart))),
            "pending, proven, 1/2: replicas-exceed-domains");
  EXPECT_EQ(
      outline(assess(header() + node("a"), object("argoproj.io/v1alpha1", "Rollout", "name: web",
                                                  "spec: {workloadRef: {name: web}}"))),
      "unknown, 0/1");
}

TEST_F(CustomWorkload, ANodeTermThatNothingValidatesMatchesNoNode) {
  for (const char* terms : {"", "{matchFields: [{key: metadata.name, operator: In}]}"}) {
    const std::string affinity = fmt::format(
        "affinity: {{nodeAffinity: {{requiredDuringSchedulingIgnoredDuringExecution: "
        "{{nodeSelectorTerms: [{}]}}}}}}",
        terms);
    EXPECT_THAT(outline(assess(header() + node("a"), rollout("", affinity))),
                testing::StartsWith("pending, proven, 0/1"))
        << terms;
  }
}

TEST_F(CustomWorkload, ARolloutSurgesAsItsStrategySays) {
  const std::string cluster = header() + node("a") + own_pod("ReplicaSet", "web-abc-1", "a", apart);
  const auto update = [&](const std::string& strategy) {
    return outline(assess(cluster, rollout("strategy: {" + strategy + "}", apart, "image: next")));
  };
  EXPECT_EQ(update("canary: {}"), "pending, 0/1: rollout-deadlock");
  EXPECT_EQ(update("canary: {maxUnavailable: 1}"), "fits, 1/1");
  EXPECT_EQ(update("canary: {maxUnavailable: 1, trafficRouting: {nginx: {}}}"),
            "pending, 0/1: rollout-deadlock");
  EXPECT_EQ(update("blueGreen: {activeService: web}"), "pending, 0/1: rollout-deadlock");
}

TEST_F(CustomWorkload, ADeclaredKindIsFoundByItsPaths) {
  folder.write(".schedlint.yaml",
               "customWorkloads: [{group: example.com, kind: Worker, template: spec.run.pod, "
               "replicas: spec.size}]");
  const std::string worker =
      "apiVersion: example.com/v1\nkind: Worker\nmetadata: {name: web}\nspec:\n  size: 2\n  run:\n "
      "   pod:\n      metadata: {labels: {app: web}}\n      spec:\n        ";
  folder.write("web.yaml", worker + apart);
  EXPECT_THAT(on_cluster({"web.yaml"}).out,
              HasSubstr("web.yaml:5:9: error[replicas-exceed-domains]: Worker `default/web`"));
  folder.write("web.yaml", worker + "nodeSelector: {disk: ssd}");
  EXPECT_THAT(on_cluster({"web.yaml"}).out, HasSubstr("web.yaml:10:24: error[no-matching-node]"));
  folder.write("web.yaml", replaced(worker, "size", "count") + apart);
  EXPECT_THAT(on_cluster({"web.yaml"}).out,
              HasSubstr("more than one replica of Worker `default/web`: there is no `spec.size`"));
  // Its schema may drop a key that it does not know.
  folder.write("web.yaml", worker + "nodeSelecter: {disk: ssd}");
  EXPECT_THAT(on_cluster({"web.yaml"}).out, HasSubstr("warning[unknown-field]"));
}

TEST_F(CustomWorkload, EachEntryOfAKindIsAPodSet) {
  const auto declare = [&](const std::string& more) {
    folder.write(
        ".schedlint.yaml",
        "customWorkloads: [{group: example.com, kind: Ray, name: head, template: spec.head}, "
        "{group: example.com, kind: Ray, name: workers, template: spec.pool.pod, replicas: "
        "spec.pool.size" +
            more + "}]");
  };
  const auto ray = [&](const std::string& workers) {
    const std::string pod = "{spec: {containers: [{name: app, resources: {requests: {cpu: 1}}}]}}";
    folder.write("ray.yaml",
                 "apiVersion: example.com/v1\nkind: Ray\nmetadata: {name: ml}\nspec:\n  head: " +
                     pod + "\n  pool:\n    size: " + workers + "\n    pod: " + pod);
    return on_cluster({"ray.yaml"}).out;
  };
  declare("");
  EXPECT_THAT(ray("3"), HasSubstr("1 workload on 1 node: 1 fits"));
  EXPECT_THAT(ray("4"), HasSubstr("warning[insufficient-capacity]: Ray `default/ml` (pod set "
                                  "`workers`) would place 3 of 4"));
  EXPECT_THAT(ray("5"), HasSubstr("ray.yaml:7:11: error[larger-than-any-node]"));
  EXPECT_THAT(ray("5"), HasSubstr("1 workload on 1 node: 1 pending"));
}

}  // namespace
}  // namespace schedlint::test
