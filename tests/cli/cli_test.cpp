#include <gmock/gmock.h>
#include <sys/stat.h>
#include <boost/json/parse.hpp>

#include "cli/commands.h"
#include "tests/support/support.h"

namespace schedlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Cli : public testing::Test {
 protected:
  static cli::Outcome run(std::vector<std::string> arguments) {
    return cli::run(std::move(arguments), {});
  }

  ScratchFolder folder;
  std::string sound = workload("Deployment", "", "");
  std::string refused = workload("Deployment", "", "nodeSelector: {ssd: yes}");
};

TEST_F(Cli, BadInputGetsOneMessageAndHidesNoFinding) {
  folder.write("app/a.yaml", "a: {{ x }}\nkind: Pod\nspec:\n---\nb: {{ y }}\n");
  folder.write("app/deep/b.yml", refused);
  folder.write("app/.git/c.yaml", "[");
  folder.write("app/notes.txt", "[");
  const cli::Outcome outcome = run({"lint", "app", "gone.yaml"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.err,
            "error: this is an unrendered template, not a manifest\n"
            "  --> app/a.yaml:1:4\n"
            "   |\n"
            " 1 | a: {{ x }}\n"
            "   |    ^\n"
            "   = help: render it first: `helm template CHART | schedlint lint -`\n\n"
            "error: `gone.yaml` cannot be read: No such file or directory\n"
            "  --> gone.yaml\n\n");
  EXPECT_THAT(outcome.out, HasSubstr("error[invalid-scheduling-field]"));
}

TEST_F(Cli, AWrongSnapshotIsNamedAndNotJudgedAgainst) {
  folder.write("app.yaml", workload("Deployment", "", "nodeSelector: {pool: gpu}"));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"NAME STATUS\nnode-1 Ready\n", "this is not a snapshot of Kubernetes objects"},
      {"", "is empty, so it is no snapshot"},
      {node("a") + replaced(node("b"), "16Gi", "16GB"),
       "`status.allocatable.memory`: `16GB` is not a quantity"},
      {node("a") + replaced(header(), "version: 1", "version: 3"),
       "reads snapshots of version 1 to 2"},
      {node("a") + replaced(node("b"), "Node", "node"), "there is no kind `node`"},
      {node("a") + replaced(node("b"), "Node", "nodes"), "write `Node` and `v1`"},
      {node("a") + replaced(node("b"), "v1", "core/v1"), "there is no kind `Node` in `core/v1`"}};
  for (const auto& [snapshot, message] : cases) {
    folder.write("cluster.yaml", snapshot);
    const cli::Outcome outcome = run({"lint", "--snapshot", "cluster.yaml", "app.yaml"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_THAT(outcome.out, HasSubstr("1 unknown"));
  }
}

TEST_F(Cli, SaysWhenThereIsNoWorkload) {
  folder.write("values.yaml", "replicas: 3\n---\napiVersion: v1\nkind: Secret\n");
  const cli::Outcome outcome = run({"lint", "."});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out,
            "no workload found in 1 file; no findings\npassed over: 1 object of other kinds, 1 "
            "document with no Kubernetes object\n");
}

TEST_F(Cli, ASnapshotAmongTheManifestsIsNotApplied) {
  folder.write("cluster.yaml", node("a") + own_pod("Job", "other", "a", ""));
  folder.write("app.yaml", sound);
  EXPECT_THAT(run({"lint", "--snapshot", "cluster.yaml", ".", "app.yaml"}).out,
              testing::StartsWith("1 workload on 1 node: 1 fits"));
}

TEST_F(Cli, EachJudgesWorkloadsAlone) {
  folder.write("cluster.yaml", node("a"));
  const std::string big = "resources: {requests: {cpu: 3}}";
  folder.write("app.yaml", workload("StatefulSet", "", "", big, "one") +
                               workload("StatefulSet", "", "", big, "two"));
  EXPECT_THAT(run({"lint", "--snapshot", "cluster.yaml", "app.yaml"}).out,
              HasSubstr("1 fits, 1 pending"));
  EXPECT_THAT(run({"lint", "--snapshot", "cluster.yaml", "--each", "app.yaml"}).out,
              HasSubstr("2 fits"));
}

TEST_F(Cli, JsonHasTheFieldsThatProgramsRelyOn) {
  folder.write("cluster.yaml", header() + node("a"));
  folder.write("app.yaml",
               workload("Deployment", "replicas: 2", apart_by("kubernetes.io/hostname")));
  const cli::Outcome outcome =
      run({"explain", "--snapshot", "cluster.yaml", "-n", "shop", "-o", "json", "app.yaml"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(
      outcome.out,
      testing::StartsWith(
          R"({"version":1,"workloads":[{"kind":"Deployment","namespace":"shop","name":"web","verdict":"pending","proven":true,"decision":"reject","replicas":2,"placed":1,"schedulerMessage":"0/1 nodes are available: 1 node(s) didn't match pod anti-affinity rules. )"));
  EXPECT_THAT(
      outcome.out,
      HasSubstr(
          R"("nodes":[{"name":"a","feasible":false,"reasons":["node(s) didn't match pod anti-affinity rules"],"scores":{}}])"));
  EXPECT_THAT(
      outcome.out,
      HasSubstr(
          R"("findings":[{"rule":"replicas-exceed-domains","severity":"error","message":"Deployment `shop/web` can place at most 1 of 2 replicas","object":"Deployment/shop/web","file":"app.yaml","line":2,"column":)"));
}

TEST_F(Cli, ExplainGroupsLikeNodes) {
  folder.write("cluster.yaml", node("a") + node("b") + node("c", "", "unschedulable: true"));
  folder.write("app.yaml", sound);
  EXPECT_THAT(run({"explain", "--snapshot", "cluster.yaml", "app.yaml"}).out,
              testing::StartsWith("Deployment `default/web`: fits, 1 of 1 placed\n"
                                  "  its next pod:\n"
                                  "  COUNT  NODES  SCORE  WHY\n"
                                  "  2      a, b   597    feasible\n"
                                  "  1      c      -      node(s) were unschedulable\n"));
}

TEST_F(Cli, OnlyItsOwnColoursReachTheTerminal) {
  folder.write("app.yaml", replaced(refused, "name: web", R"(name: "web\e[2J")"));
  EXPECT_THAT(run({"lint", "app.yaml"}).out, Not(HasSubstr("\x1b")));
  const std::string coloured = cli::run({"lint", "app.yaml"}, {.out = {true}}).out;
  EXPECT_THAT(coloured, HasSubstr("\x1b[1;31merror"));
  EXPECT_THAT(coloured, Not(HasSubstr("\x1b[2J")));
}

TEST_F(Cli, AMisspeltSettingIsAnError) {
  folder.write("app.yaml", sound);
  folder.write(".schedlint.yaml", "nodePool: []\n");
  const cli::Outcome outcome = run({"lint", "app.yaml"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("write `nodePools`"));
}

TEST_F(Cli, WrongUsageExitsWithTwo) {
  const std::vector<std::vector<std::string>> lines{{},
                                                    {"discover", "nowhere"},
                                                    {"lint", "-o", "xml", "a"},
                                                    {"lint", "--snapshot", "-", "-"},
                                                    {"rules", "nope"}};
  for (const auto& arguments : lines)
    EXPECT_EQ(run(arguments).status, 2) << testing::PrintToString(arguments);
  EXPECT_THAT(run({"--version"}).out, testing::StartsWith("schedlint "));
  EXPECT_THAT(run({"rules", "rollout-deadlok"}).err, HasSubstr("did you mean `rollout-deadlock`?"));
}

TEST_F(Cli, ReadsEveryStoredFormatVersion) {
  folder.write("app.yaml",
               workload("Deployment", "", "nodeSelector: {pool: gpu}, schedulerName: tuned",
                        "resources: {limits: {nvidia.com/gpu: 1}}"));
  const cli::Outcome outcome =
      run({"lint", "--snapshot", source_path("tests/formats/snapshot-v1.json"), "--config",
           source_path("tests/formats/config-v1.yaml"), "app.yaml"});
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, HasSubstr("waits for pool `gpu` to grow"));
}

TEST_F(Cli, ReadsASnapshotOfVersion2) {
  const std::string sample = source_path("tests/formats/snapshot-v2.json");
  const auto lint = [&](const std::string& image) {
    folder.write("app.yaml", workload("Deployment", "replicas: 2",
                                      apart_by("kubernetes.io/hostname"), "image: " + image));
    return run({"lint", "--snapshot", sample, "app.yaml"}).out;
  };
  // Both nodes hold one of its pods, and only the digests tell which template those have.
  EXPECT_THAT(lint("app:2"), HasSubstr("warning[next-rollout-deadlock]"));
  EXPECT_THAT(lint("app:3"), HasSubstr("[rollout-deadlock]"));
}

void expect_same_shape(const boost::json::value& old, const boost::json::value& now,
                       const std::string& path) {
  ASSERT_EQ(now.kind(), old.kind()) << path;
  if (old.is_array() && !old.get_array().empty()) expect_same_shape(old.at(0), now.at(0), path);
  if (!old.is_object()) return;
  for (const auto& entry : old.get_object())
    expect_same_shape(entry.value(), now.at(entry.key()), path + "." + std::string(entry.key()));
}

TEST_F(Cli, AJsonReportStillHasEveryFieldOfVersion1) {
  const cli::Outcome outcome =
      run({"lint", "--snapshot", source_path("examples/cluster.yaml"),
           source_path("examples/broken/anti-affinity.yaml"), "-o", "json"});
  expect_same_shape(boost::json::parse(read_file(source_path("tests/formats/report-v1.json"))),
                    boost::json::parse(outcome.out), "");
}

TEST_F(Cli, APipeInAFolderIsPassedOver) {
  folder.write("app/web.yaml", sound);
  folder.write("app/chart/Chart.yaml", "name: chart");
  folder.write("app/chart/templates/empty.yaml", "");
  for (const char* pipe : {"app/pipe.yaml", "app/chart/templates/pipe.yaml"})
    ASSERT_EQ(mkfifo(pipe, 0600), 0);
  EXPECT_THAT(run({"lint", "app"}).out, HasSubstr("1 workload"));
}

TEST_F(Cli, TheExamplesFailAndTheirCorrectionsPass) {
  const std::string snapshot = source_path("examples/cluster.yaml");
  const cli::Outcome broken = run({"lint", "--snapshot", snapshot, source_path("examples/broken")});
  for (const char* rule : {"no-matching-node", "missing-toleration", "replicas-exceed-domains",
                           "priority-class-missing", "rollout-deadlock"}) {
    EXPECT_THAT(broken.out, HasSubstr(std::string("error[") + rule));
  }
  EXPECT_EQ(run({"lint", "--snapshot", snapshot, source_path("examples/fixed")}).out,
            "5 workloads on 6 nodes: 5 fits; no findings\n");
}

}  // namespace
}  // namespace schedlint::test
