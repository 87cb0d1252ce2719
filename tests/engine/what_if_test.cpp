#include "tests/engine/on_call.h"

namespace schedlint::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

using WhatIf = OnCall;

TEST_F(WhatIf, ADrainThatIsWellStillShowsItsPlanAndTheRoomLeft) {
  add("Deployment", "web", {"a"}, "", cpu("1"));
  const std::string out = run("audit --without-nodes zone=east");
  EXPECT_THAT(out, HasSubstr("no findings"));
  EXPECT_THAT(out, ContainsRegex("default/web-0 +a +b\n"));
  EXPECT_THAT(out, ContainsRegex("main +1 +3.0 of 4.0"));
}

TEST_F(WhatIf, ATerminatingPodOnAnUnreachableNodeKeepsItsSuccessorOut) {
  nodes += node("c", "zone: east");
  add("Deployment", "web", {"a", "b"}, apart_by("zone"));
  EXPECT_THAT(run("audit --without-nodes disk"), HasSubstr("(while those nodes are unreachable)"));
  EXPECT_THAT(run("audit --without-nodes disk --node-state drained,deleted"),
              HasSubstr("no findings"));
}

TEST_F(WhatIf, AStatefulSetWaitsForAnUnreachableNode) {
  add("StatefulSet", "web", {"a", "b"});
  EXPECT_THAT(run("audit --without-nodes disk"), HasSubstr("warning[stuck-on-unreachable-node]"));
  EXPECT_THAT(run("audit --survive zone"), ContainsRegex("StatefulSet/default/web +2 +1! +1!"));
  EXPECT_THAT(run("audit --survive zone --node-state drained"), ContainsRegex("web +2 +2 +2"));
}

TEST_F(WhatIf, ASuccessorComesFromTheTemplate) {
  add("Deployment", "web", {"a"}, "nodeSelector: {disk: ssd}");
  objects += workload("Deployment", "", "");
  EXPECT_THAT(run("audit --without-nodes disk"), ContainsRegex("default/web-0 +a +b\n"));
  objects += object("v1", "LimitRange", "name: small",
                    "spec: {limits: [{type: Container, defaultRequest: {cpu: 5}}]}");
  EXPECT_THAT(run("audit --without-nodes disk"), ContainsRegex("default/web-0 +a +- Pending"));
}

TEST_F(WhatIf, ABudgetEvictsOneByOneAndSoCanStallWhereAnOutageWouldNot) {
  add("Deployment", "web", {"a", "a"},
      replaced(apart_by("zone"), "podAntiAffinity", "podAffinity"));
  add_budget("web", "maxUnavailable: 1");
  EXPECT_THAT(run("audit --without-nodes disk --node-state deleted"), HasSubstr("no findings"));
  EXPECT_THAT(run("audit --without-nodes disk"),
              HasSubstr("stalls on node `a`: the budget `default/web` keeps"));
}

TEST_F(WhatIf, TwoBudgetsOnOnePodBlockItsEviction) {
  add("Deployment", "web", {"a", "b"});
  add_budget("one", "maxUnavailable: 1");
  EXPECT_THAT(run("audit --without-nodes disk"), HasSubstr("no findings"));
  add_budget("other", "maxUnavailable: 1");
  EXPECT_THAT(run("audit --without-nodes disk"),
              HasSubstr("`default/other` selects the same pods"));
}

TEST_F(WhatIf, AnUnreadyPodIsHeldOnlyByABudgetThatIsShort) {
  objects = own_pod("ReplicaSet", "web-1", "a", "", "conditions: [{type: Ready, status: 'False'}]");
  const std::string status = "disruptionsAllowed: 0, currentHealthy: 0, desiredHealthy: 1";
  add_budget("web", "minAvailable: 1", status);
  EXPECT_THAT(run("audit --without-nodes disk"), HasSubstr("budget-blocks-drain"));
  add_budget("web", "maxUnavailable: 1",
             "disruptionsAllowed: 0, currentHealthy: 0, desiredHealthy: 0");
  EXPECT_THAT(run("audit --without-nodes disk"), HasSubstr("budget-blocks-drain"));
  add_budget("web", "minAvailable: 1", replaced(status, "currentHealthy: 0", "currentHealthy: 1"));
  EXPECT_THAT(run("audit --without-nodes disk"), Not(HasSubstr("budget-blocks-drain")));
  add_budget("web", "minAvailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow", status);
  EXPECT_THAT(run("audit --without-nodes disk"), Not(HasSubstr("budget-blocks-drain")));
}

TEST_F(WhatIf, ARetiredPoolAddsNoNodeWhateverLabelNamesIt) {
  add("Deployment", "web", {"a"}, "nodeSelector: {zone: east}");
  folder.write(".schedlint.yaml", "nodePools: [{name: east, labels: {zone: east}}]");
  EXPECT_THAT(run("audit --without-nodes kubernetes.io/hostname=a"),
              HasSubstr("pool `east` adds at least 1 node"));
  EXPECT_THAT(run("audit --without-nodes disk=ssd,pool=main"), HasSubstr("[no-matching-node]"));
}

TEST_F(WhatIf, APoolThatHasReachedItsLimitDoesNotGrowAgainAfterwards) {
  objects = object("karpenter.sh/v1", "NodePool", "name: spare",
                   "spec: {limits: {cpu: 4}, template: {spec: {}}}");
  for (const char* name : {"one", "two", "three"})
    add("Deployment", name, {name[1] == 'h' ? "b" : "a"}, "", cpu("3"));
  const std::string out = run("audit --without-nodes kubernetes.io/hostname=a");
  EXPECT_THAT(out, HasSubstr("1 pod moved, 1 left without a node"));
  EXPECT_THAT(out, HasSubstr("warning[insufficient-capacity]"));
}

TEST_F(WhatIf, AReplacementShowsWhereItStalls) {
  add("Deployment", "web", {"a", "b", "b"}, "", cpu("2"));
  add_budget("web", "maxUnavailable: 1");
  EXPECT_THAT(run("audit --replace-nodes all"), HasSubstr("no findings"));
  add("Deployment", "other", {"a"}, "", cpu("2"));
  EXPECT_THAT(run("audit --replace-nodes all --no-surge"),
              HasSubstr("stalls on node `b` (2 of 2)"));
  add("Deployment", "pinned", {"a"}, "nodeSelector: {kubernetes.io/hostname: a}");
  EXPECT_THAT(run("audit --replace-nodes disk"),
              HasSubstr("Deployment `default/pinned` gets no node"));
}

TEST_F(WhatIf, ItCountsTheNodesThatAChangeNeeds) {
  add("Deployment", "web", {"a", "b"}, "", cpu("3"));
  EXPECT_THAT(run("audit --without-nodes disk --add-nodes pool=main"),
              HasSubstr("it needs 1 more node like `pool=main`\n"));
  folder.write("more.yaml",
               workload("Deployment", "replicas: 5, strategy: {type: Recreate}", "", cpu("3")));
  EXPECT_THAT(run("lint more.yaml --add-nodes pool=main"), HasSubstr("it needs 3 more nodes"));
  EXPECT_THAT(run("lint more.yaml --add-nodes pool=main:2"), HasSubstr("4 of 5 replicas"));
  folder.write("more.yaml", workload("Deployment", "", "", cpu("9"), "huge"));
  EXPECT_THAT(run("lint more.yaml --add-nodes pool=main"),
              HasSubstr("no number of such nodes helps 1 pod"));
}

TEST_F(WhatIf, AnAddedNodeGetsItsDaemonSetsPods) {
  add("DaemonSet", "agent", {"a", "b"}, "", cpu("2"));
  folder.write("more.yaml",
               workload("Deployment", "replicas: 4, strategy: {type: Recreate}", "", cpu("2")));
  EXPECT_THAT(run("lint more.yaml --add-nodes pool=main"), HasSubstr("it needs 2 more nodes"));
}

TEST_F(WhatIf, ItGoesByThePoolsOfTheFiles) {
  const auto pool = [](const std::string& name, const std::string& node_spec) {
    return object("karpenter.sh/v1", "NodePool", "name: " + name,
                  "spec: {template: {spec: {" + node_spec + "}}}");
  };
  nodes = node("a", "karpenter.sh/nodepool: old");
  objects = pool("old", "");
  add("Deployment", "web", {"a"});
  const std::string retire = "lint pools.yaml --without-nodes karpenter.sh/nodepool=old";
  folder.write("pools.yaml", pool("old", "") + pool("next", ""));
  EXPECT_THAT(run(retire), HasSubstr("pool `next` adds at least 1 node"));
  folder.write("pools.yaml", pool("old", "") + workload("Deployment", "", "", "image: app", "api"));
  EXPECT_THAT(run(retire), HasSubstr("Deployment `default/api` gets no node"));
  objects += pool("old", "taints: [{key: new, effect: NoSchedule}]");
  EXPECT_THAT(run("audit --replace-nodes all"), HasSubstr("[missing-toleration]"));
}

TEST_F(WhatIf, APodWithNoControllerIsReportedOnce) {
  objects = own_pod("ReplicaSet", "web-1", "a",
                    std::string(kUsualTolerations) + "nodeSelector: {disk: ssd}");
  EXPECT_THAT(run("audit --without-nodes disk"), HasSubstr("1 workload on 1 node: 1 pending; 1 "));
}

TEST_F(WhatIf, ANodeMayBeAddedInTheZoneOfADrainedOne) {
  add("Deployment", "web", {"a"}, "nodeSelector: {zone: east}");
  nodes = node("a", "zone: east, pool: main, topology.kubernetes.io/zone: east") +
          node("b", "pool: main, topology.kubernetes.io/zone: west");
  EXPECT_THAT(run("audit --without-nodes kubernetes.io/hostname=a --add-nodes pool=main"),
              HasSubstr("it needs 1 more node"));
  EXPECT_THAT(run("audit --without-nodes topology.kubernetes.io/zone=east --add-nodes pool=main"),
              HasSubstr("add no node"));
}

TEST_F(WhatIf, OptionsThatCannotApplyAreRefused) {
  EXPECT_THAT(run("audit --node-state drained"),
              HasSubstr("needs `--without-nodes` or `--survive`"));
  EXPECT_THAT(run("audit --add-nodes pool=main:0"), HasSubstr("a count from 1 to 1000"));
  EXPECT_THAT(run("audit --add-nodes pool=mian:1"), HasSubstr("selects no node"));
  EXPECT_THAT(run("audit --replace-nodes pool=mian"), HasSubstr("selects no node"));
}

}  // namespace
}  // namespace schedlint::test
