#include <gmock/gmock.h>

#include "cli/commands.h"
#include "model/text.h"
#include "tests/support/support.h"

namespace schedlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Audit : public testing::Test {
 protected:
  /// `web` runs one pod on each of the nodes named.
  void run_web(const std::string& pod_spec, const std::vector<std::string>& hosts = {"a"},
               const std::string& more = "") const {
    std::string objects =
        header() + nodes +
        workload("Deployment",
                 fmt::format("replicas: {}, strategy: {{type: Recreate}}", hosts.size()),
                 pod_spec) +
        more;
    for (const std::string& host : hosts)
      objects += own_pod("ReplicaSet", "web-abc-" + host, host, pod_spec);
    folder.write("cluster.yaml", objects);
  }
  static std::string command(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--snapshot", "cluster.yaml"});
    const cli::Outcome outcome = cli::run(arguments, {});
    return outcome.err + outcome.out;
  }

  ScratchFolder folder;
  std::string nodes = node("a", "zone: east, disk: ssd") + node("b", "zone: west");
  const std::string one_a_node = apart_by("kubernetes.io/hostname");
};

TEST_F(Audit, APendingPodsEphemeralClaimIsNotTakenForMissing) {
  const std::string claim = "spec: {storageClassName: fast, accessModes: [ReadWriteOnce]}";
  const std::string large = "containers: [{name: app, resources: {requests: {cpu: 3}}}]";
  folder.write(
      "cluster.yaml",
      header() + node("a") +
          object("storage.k8s.io/v1", "StorageClass", "name: fast",
                 "provisioner: disk, volumeBindingMode: WaitForFirstConsumer") +
          object("v1", "PersistentVolumeClaim", "name: waiting-data", claim) +
          object("v1", "Pod", "name: running", "spec: {nodeName: a, " + large + "}") +
          object("v1", "Pod", "name: waiting",
                 "spec: {" + large + ", volumes: [{name: data, ephemeral: {volumeClaimTemplate: {" +
                     claim + "}}}]}"));
  EXPECT_THAT(command({"audit"}), testing::AllOf(HasSubstr("warning[insufficient-capacity]"),
                                                 Not(HasSubstr("error["))));
}

TEST_F(Audit, AWhatIfBesideFilesSeesWorkloadsThatLoseNoPod) {
  nodes.clear();
  for (const char* name : {"a", "b", "c"}) nodes += node(name, "zone: east, pool: web");
  for (const char* name : {"d", "e", "f"}) nodes += node(name, "zone: west, pool: web");
  for (const char* name : {"g", "h", "i"}) nodes += node(name, "zone: west, pool: jobs");
  folder.write("none.yaml", "");
  const auto without_a = [] {
    return command({"lint", "none.yaml", "--without-nodes", "kubernetes.io/hostname=a"});
  };

  run_web("", {"a"},
          workload("DaemonSet", "", "nodeSelector: {kubernetes.io/hostname: a}", "image: app",
                   "agent"));
  EXPECT_THAT(without_a(), HasSubstr("DaemonSet `default/agent`"));

  // Its pod moves west, and shuts that zone to a workload on other nodes.
  const std::string westward =
      "nodeSelector: {pool: web}, affinity: {nodeAffinity: "
      "{preferredDuringSchedulingIgnoredDuringExecution: "
      "[{weight: 100, preference: {matchExpressions: [{key: zone, operator: In, values: "
      "[west]}]}}]}}";
  run_web(westward, {"a"},
          workload("Deployment", "", "nodeSelector: {pool: jobs}, " + apart_by("zone"),
                   "image: app", "backup"));
  EXPECT_THAT(without_a(), HasSubstr("Deployment `default/backup`"));
}

TEST_F(Audit, AMisspeltNameIsNotTakenForAHarmlessQuestion) {
  run_web("");
  EXPECT_THAT(command({"audit", "-n", "shpo"}), HasSubstr("not checked: the namespace `shpo`"));
  const std::string out = command({"audit", "--on-nodes", "zone=east", "--label", "dsik-",
                                   "--label", "disk-", "--taint", "nope-"});
  EXPECT_THAT(out, HasSubstr("the loss of the label `dsik`"));
  EXPECT_THAT(out, HasSubstr("the loss of the taint `nope`"));
  EXPECT_THAT(out, Not(HasSubstr("`disk`")));
}

TEST_F(Audit, ABudgetInTheFilesBlocksADrainToo) {
  run_web("");
  folder.write("budget.yaml", object("policy/v1", "PodDisruptionBudget", "name: web",
                                     "spec: {maxUnavailable: 0, selector: {}}"));
  EXPECT_THAT(command({"lint", "budget.yaml", "--without-nodes", "zone=east"}),
              HasSubstr("budget-blocks-drain"));
}

TEST_F(Audit, FindsWhatRunsTodayAndCouldNotComeBack) {
  const std::string lead =
      "]: Deployment `default/web` runs now, but once its pods are replaced it";
  run_web("nodeSelector: {disk: ssd}");
  EXPECT_THAT(command({"audit"}), HasSubstr("1 fits; no findings"));
  run_web("nodeSelector: {disk: nvme}");
  EXPECT_THAT(command({"audit"}), HasSubstr("error[no-matching-node" + lead));
  EXPECT_THAT(command({"audit", "-n", "shop"}), HasSubstr("no workload found in the cluster"));
  run_web("priorityClassName: deleted");
  EXPECT_THAT(command({"audit"}), HasSubstr("error[priority-class-missing" + lead));
  nodes = node("a", "", "taints: [{key: new, effect: NoSchedule}]");
  run_web("");
  EXPECT_THAT(command({"audit"}), HasSubstr("error[missing-toleration" + lead));
}

TEST_F(Audit, ExplainsAPendingPodWithOrWithoutItsController) {
  run_web("nodeSelector: {disk: nvme}", {""});
  EXPECT_THAT(command({"audit"}), HasSubstr("Deployment `default/web` gets no node"));
  folder.write("cluster.yaml",
               header() + nodes + own_pod("Worker", "web-1", "", "nodeSelector: {disk: nvme}"));
  EXPECT_THAT(command({"audit"}), HasSubstr("Pod `default/web-1` gets no node"));
}

TEST_F(Audit, ExplainsAPendingPodThatIsMoreThanItsTemplate) {
  folder.write("cluster.yaml",
               header() + nodes + workload("Deployment", "", "") +
                   own_pod("ReplicaSet", "web-abc-1", "", "nodeSelector: {injected: x}"));
  EXPECT_THAT(command({"audit"}), HasSubstr("Pod `default/web-abc-1` gets no node"));
}

TEST_F(Audit, AWhatIfHeedsTheNamespaceAndNotTheBaseline) {
  run_web("nodeSelector: {disk: ssd}");
  EXPECT_THAT(command({"audit", "-n", "shop", "--without-nodes", "disk"}),
              HasSubstr("no findings"));
  folder.write("none.yaml", "");
  EXPECT_THAT(command({"lint", "none.yaml", "--on-nodes", "disk", "--label", "disk-"}),
              HasSubstr("runs now, but"));
  run_web(one_a_node, {"a", "b", ""});
  command({"audit", "--write-baseline", "known.json"});
  EXPECT_THAT(command({"audit", "--baseline", "known.json", "--without-nodes", "disk"}),
              HasSubstr("at most 1 of 3"));
}

TEST_F(Audit, AWhatIfShowsOnlyWhatGetsWorse) {
  run_web("tolerations: [{operator: Exists}], " + one_a_node, {"a", "b"});
  const std::string report = command({"audit", "--without-nodes", "zone in (west)"});
  EXPECT_THAT(report, HasSubstr("can place at most 1 of 2 replicas"));
  EXPECT_THAT(report, Not(HasSubstr("tolerates-everything")));
  EXPECT_THAT(report, HasSubstr("1 finding no worse than before"));
  run_web("");
  EXPECT_THAT(command({"audit", "--without-nodes", "zone=east"}), HasSubstr("1 fits; no findings"));
}

TEST_F(Audit, ANoExecuteTaintEvictsAndALabelOnlyStrands) {
  run_web("nodeSelector: {disk: ssd}");
  EXPECT_THAT(command({"audit", "--on-nodes", "disk", "--taint", "old:NoExecute"}),
              HasSubstr("`default/web` gets no node"));
  EXPECT_THAT(command({"audit", "--on-nodes", "disk", "--taint", "old:NoSchedule"}),
              HasSubstr("runs now, but"));
  EXPECT_THAT(command({"audit", "--on-nodes", "disk", "--label", "disk-"}),
              HasSubstr("runs now, but"));
  EXPECT_THAT(
      command({"audit", "--without-nodes", "disk", "--on-nodes", "!disk", "--label", "disk=ssd"}),
      HasSubstr("no findings"));
}

TEST_F(Audit, LintAlsoNamesTheRunningWorkloadsThatAWhatIfHurts) {
  run_web("nodeSelector: {disk: ssd}");
  folder.write("api.yaml",
               workload("Deployment", "", "nodeSelector: {zone: east}", "image: app", "api"));
  EXPECT_THAT(command({"lint", "api.yaml", "--without-nodes", "zone=east"}),
              HasSubstr("2 workloads on 1 node: 2 pending; 2 errors"));
}

TEST_F(Audit, APoolReplacesADrainedNodeButNotALostZone) {
  run_web("nodeSelector: {zone: east}");
  folder.write(".schedlint.yaml", "nodePools: [{name: main, labels: {zone: east}}]");
  EXPECT_THAT(command({"audit", "--without-nodes", "kubernetes.io/hostname=a"}),
              Not(HasSubstr("error")));
  EXPECT_THAT(command({"audit", "--without-nodes", "zone=east"}),
              HasSubstr("error[no-matching-node]"));
}

TEST_F(Audit, ABudgetBlocksOnlyOnceItsDisruptionsAreUsedUpForGood) {
  nodes += node("c", "zone: west");
  const std::string budget =
      object("policy/v1", "PodDisruptionBudget", "name: web",
             "spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}");
  run_web("", {"a", "b", "c"}, budget);
  EXPECT_THAT(command({"audit", "--without-nodes", "zone=west"}), HasSubstr("no findings"));
  run_web(one_a_node, {"a", "b", "c"}, budget);
  EXPECT_THAT(command({"audit", "--without-nodes", "zone=east"}),
              Not(HasSubstr("budget-blocks-drain")));
  EXPECT_THAT(command({"audit", "--without-nodes", "zone=west"}),
              HasSubstr("would block the drain: it allows 1 disruption, and 2 of its pods"));
}

TEST_F(Audit, SurviveTabulatesTheReplicasLeft) {
  run_web("");
  EXPECT_THAT(
      command({"audit", "--survive", "zone"}),
      HasSubstr(
          "  WORKLOAD                NOW  east  west\n  Deployment/default/web  1    1*    1\n"));
}

TEST_F(Audit, AWhatIfThatCannotApplyIsAnError) {
  run_web("");
  EXPECT_THAT(command({"audit", "--without-nodes", "zone=north"}), HasSubstr("selects no node"));
  EXPECT_THAT(command({"audit", "--survive", "rack"}), HasSubstr("selects no node"));
  EXPECT_THAT(command({"audit", "--without-nodes", "zone in (a"}), HasSubstr("write a set as"));
  EXPECT_THAT(command({"audit", "--on-nodes", "zone", "--taint", "a=b"}),
              HasSubstr("write `key=value:NoSchedule`"));
  EXPECT_EQ(cli::run({"audit"}, {}).status, 2);
}

}  // namespace
}  // namespace schedlint::test
