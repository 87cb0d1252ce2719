// Indexes take short cuts once there are many taints, pools or namespaces. These pass those limits.

#include <gmock/gmock.h>

#include "model/text.h"
#include "tests/support/support.h"

namespace schedlint::test {
namespace {

constexpr int kTeams = 20;

std::string taint_of_team(int team) {
  return fmt::format("{{key: team, value: t{}, effect: NoSchedule}}", team);
}

/// Each team has a node and a pool, both tainted.
std::string cluster_of_teams() {
  std::string text = full_header();
  for (int team = 0; team < kTeams; ++team) {
    const std::string taints = fmt::format("taints: [{}]", taint_of_team(team));
    text += node(fmt::format("n{}", team), fmt::format("team: t{}", team), taints) +
            object("karpenter.sh/v1", "NodePool", fmt::format("name: p{}", team),
                   fmt::format(
                       "spec: {{template: {{metadata: {{labels: {{team: t{}}}}}, spec: {{{}}}}}}}",
                       team, taints));
  }
  return text;
}

Assessment on_teams(const std::string& pod_spec, int replicas = 1) {
  return assess(cluster_of_teams(),
                workload("StatefulSet", fmt::format("replicas: {}", replicas), pod_spec,
                         "image: app, resources: {requests: {cpu: 3}}"));
}

TEST(ManyTeams, EachGrowsItsOwnPool) {
  for (int team = 0; team < kTeams; ++team) {
    const Assessment grown = on_teams(
        fmt::format("nodeSelector: {{team: t{}}}, tolerations: [{}]", team, taint_of_team(team)),
        2);
    EXPECT_EQ(outline(grown), "scales-up, 2/2");
    EXPECT_THAT(grown.workloads.at(0).pools, testing::ElementsAre(fmt::format("p{}", team)));
  }
}

TEST(ManyTeams, AnotherTeamsTolerationOpensNothing) {
  EXPECT_EQ(outline(on_teams("nodeSelector: {team: t1}, tolerations: [" + taint_of_team(2) + "]")),
            "pending, proven, 0/1: missing-toleration");
}

TEST(ManyTeams, ATypoIsProvedAndCountsAllPools) {
  const Assessment typo =
      on_teams("nodeSelector: {team: other}, tolerations: [{key: team, operator: Exists}]");
  EXPECT_EQ(outline(typo), "pending, proven, 0/1: no-matching-node");
  EXPECT_THAT(typo.findings.at(0).notes,
              testing::Contains(testing::HasSubstr(" and 15 more do not help: their nodes")));
}

TEST(ManyTeams, ANodeWithASecondTaintStaysShut) {
  const std::string cluster =
      cluster_of_teams() +
      node("gpu", "disk: ssd",
           fmt::format("taints: [{}, {{key: gpu, effect: NoSchedule}}]", taint_of_team(1)));
  const std::string selects = "nodeSelector: {disk: ssd}, tolerations: [" + taint_of_team(1);
  EXPECT_EQ(outline(assess(cluster, workload("StatefulSet", "", selects + "]"))),
            "pending, proven, 0/1: missing-toleration");
  EXPECT_EQ(outline(assess(
                cluster, workload("StatefulSet", "", selects + ", {key: gpu, operator: Exists}]"))),
            "fits, 1/1");
}

TEST(ManyTeams, AntiAffinityReachesTheNamespacesThatItSelects) {
  const auto apart_from = [](const std::string& namespaces) {
    return "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: "
           "[{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}, "
           "namespaceSelector: {matchLabels: {" +
           namespaces + "}}}]}}";
  };
  const auto verdict = [](const std::string& theirs, const std::string& ours) {
    std::string cluster =
        full_header() + node("a") + object("v1", "Namespace", "name: default, labels: {org: ours}");
    for (int team = 0; team < kTeams; ++team)
      cluster +=
          object("v1", "Namespace", fmt::format("name: t{0}, labels: {{org: o{0}}}", team)) +
          object("v1", "Pod", fmt::format("name: web, namespace: t{}, labels: {{app: web}}", team),
                 "spec: {nodeName: a, containers: [{name: app}], " + theirs + "}");
    return assess(cluster, workload("StatefulSet", "", ours)).workloads.at(0).verdict;
  };
  EXPECT_EQ(verdict("", apart_from("org: o7")), Verdict::Pending);
  EXPECT_EQ(verdict("", apart_from("org: none")), Verdict::Fits);
  EXPECT_EQ(verdict(apart_from("org: ours"), ""), Verdict::Pending);
  EXPECT_EQ(verdict(apart_from("org: o7"), ""), Verdict::Fits);
}

}  // namespace
}  // namespace schedlint::test
