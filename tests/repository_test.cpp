#include <gmock/gmock.h>

#include "cli/commands.h"
#include "model/date.h"
#include "model/text.h"
#include "process/process.h"
#include "tests/support.h"

namespace schedlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Repository : public testing::Test {
 protected:
  Repository() { folder.write("cluster.yaml", header() + node("a")); }

  static cli::Outcome lint(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"lint", "-o", "concise"});
    return cli::run(arguments, {});
  }
  static cli::Outcome on_cluster(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--snapshot", "cluster.yaml"});
    return lint(arguments);
  }
  static void git(std::vector<std::string> words) {
    words.insert(words.begin(),
                 {"git", "-c", "user.name=test", "-c", "user.email=test@example.com"});
    const process::Result result = process::run({words});
    ASSERT_EQ(result.failure, "") << result.err;
  }
  static void commit() {
    git({"init", "-q", "-b", "main"});
    git({"add", "-A"});
    git({"commit", "-q", "-m", "Change"});
  }

  ScratchFolder folder;
  const std::string on_ssd = workload("Deployment", "", "nodeSelector: {disk: ssd}");
  const std::string other_on_ssd =
      workload("Deployment", "", "nodeSelector: {disk: ssd}", "image: app", "api");
};

TEST_F(Repository, TargetsAreJudgedApartEachOnItsOwnCluster) {
  folder.write("ssd.yaml", header() + node("b", "disk: ssd"));
  folder.write("apps/web.yaml", on_ssd);
  folder.write(".schedlint.yaml",
               "snapshot: cluster.yaml\ntargets: [{name: dev, paths: apps}, {name: prod, paths: "
               "apps, namespace: shop, snapshot: ssd.yaml}]");
  const cli::Outcome all = lint({});
  EXPECT_EQ(all.status, 1);
  EXPECT_THAT(all.out, HasSubstr("1 workload on 1 node in target `dev`: 1 pending\n1 workload on 1 "
                                 "node in target `prod`: 1 fits\n1 error"));
  EXPECT_EQ(lint({"--target", "prod"}).status, 0);
  EXPECT_THAT(lint({"--target", "prd"}).err, HasSubstr("did you mean `prod`?"));

  folder.write("apps/web.yaml",
               replaced(on_ssd, "---\n", "# schedlint: ignore[no-matching-node]\n"));
  EXPECT_THAT(lint({}).out, HasSubstr("no findings"));
  EXPECT_THAT(lint({"--target", "prod"}).out, HasSubstr("unused-waiver"));
}

TEST_F(Repository, ABaselineHoldsWhenLinesAndFilesMove) {
  folder.write("apps/web.yaml", on_ssd);
  EXPECT_EQ(on_cluster({"apps", "--write-baseline", "apps/known.json"}).status, 0);
  EXPECT_EQ(read_file("apps/known.json"), read_file(source_path("tests/formats/baseline-v1.json")));
  folder.write("apps/web.yaml", "");
  folder.write("apps/moved.yaml", "\n\n" + on_ssd);
  const cli::Outcome moved = on_cluster({"apps", "--baseline", "apps/known.json"});
  EXPECT_EQ(moved.status, 0);
  EXPECT_THAT(moved.out, HasSubstr("not shown: 1 finding in the baseline"));
  folder.write("apps/web.yaml", other_on_ssd);
  EXPECT_THAT(on_cluster({"apps", "--baseline", "apps/known.json"}).out, HasSubstr("; 1 error\n"));
}

TEST_F(Repository, ABaselineHidesNothingThatHasGrownWorseOrIsAGuardrail) {
  folder.write("web.yaml", on_ssd);
  folder.write("known.json", replaced(read_file(source_path("tests/formats/baseline-v1.json")),
                                      "error", "warning"));
  EXPECT_EQ(on_cluster({"web.yaml", "--baseline", "known.json"}).status, 1);
  folder.write("web.yaml",
               workload("Deployment", "", "tolerations: [{key: gpu, operator: Exists}]"));
  folder.write(".schedlint.yaml", "reservedTaints: [{key: gpu}]");
  EXPECT_EQ(on_cluster({"web.yaml", "--write-baseline", "known.json"}).status, 1);
}

TEST_F(Repository, ABaselineIsNotWrittenFromAPartialReading) {
  folder.write("known.json", "kept");
  EXPECT_EQ(on_cluster({"gone.yaml", "--write-baseline", "known.json"}).status, 2);
  EXPECT_EQ(read_file("known.json"), "kept");
}

TEST_F(Repository, AnOldSnapshotGetsAWarning) {
  folder.write("web.yaml", workload("Deployment", "", ""));
  folder.write(".schedlint.yaml", "maxSnapshotAgeDays: 7");
  const auto taken = [&](const std::string& day) {
    folder.write("cluster.yaml",
                 replaced(header(), "version: 1", "version: 1, taken: " + day) + node("a"));
    return on_cluster({"web.yaml"}).out;
  };
  EXPECT_THAT(taken("2020-01-01"), HasSubstr("warning[stale-snapshot]"));
  EXPECT_THAT(taken(today()), HasSubstr("no findings"));
  EXPECT_THAT(taken(""), HasSubstr("not checked: the snapshot's age"));
  std::filesystem::last_write_time(
      "cluster.yaml", std::filesystem::last_write_time("cluster.yaml") - std::chrono::days(30));
  EXPECT_THAT(on_cluster({"web.yaml"}).out, HasSubstr("more than 7 days ago"));
}

TEST_F(Repository, OnlyWhatABranchIntroducesIsReported) {
  folder.write("apps/web.yaml", on_ssd);
  commit();
  folder.write("apps/api.yaml", other_on_ssd);
  const cli::Outcome outcome = on_cluster({"apps", "--base", "main"});
  EXPECT_THAT(outcome.out, HasSubstr("default/api"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("default/web")));
  EXPECT_THAT(outcome.out, HasSubstr("1 finding from before this change"));
  EXPECT_THAT(on_cluster({"apps", "--base", "mian"}).err, HasSubstr("git cannot find `mian`"));
}

TEST_F(Repository, WhatABranchDeletesCountsAsPruned) {
  const std::string port = "image: app, ports: [{containerPort: 80, hostPort: 80}]";
  folder.write("cluster.yaml",
               header() + node("a") +
                   replaced(own_pod("ReplicaSet", "web-abc-1", "a", ""), "image: app", port));
  folder.write("apps/web.yaml", workload("Deployment", "", "", port));
  commit();
  folder.write("apps/web.yaml", workload("Deployment", "", "", port, "renamed"));
  EXPECT_EQ(on_cluster({"apps"}).status, 1);
  const cli::Outcome outcome = on_cluster({"apps", "--base", "main"});
  EXPECT_THAT(outcome.out, HasSubstr("taken as pruned: Deployment `default/web`"));
  EXPECT_EQ(outcome.status, 0);
}

TEST_F(Repository, WhatMovesToAnotherTargetOfTheClusterIsNotPruned) {
  const std::string high =
      object("scheduling.k8s.io/v1", "PriorityClass", "name: high", "value: 1");
  folder.write("cluster.yaml", header() + node("a") + high);
  folder.write(".schedlint.yaml",
               "snapshot: cluster.yaml\ntargets: [{name: apps, paths: apps}, {name: platform, "
               "paths: platform}]");
  folder.write("apps/web.yaml", workload("Deployment", "", "priorityClassName: high"));
  folder.write("apps/class.yaml", high);
  folder.write("platform/class.yaml", "");
  commit();
  folder.write("apps/class.yaml", "");
  EXPECT_THAT(lint({"--base", "main"}).out, HasSubstr("priority-class-missing"));
  folder.write("platform/class.yaml", high);
  EXPECT_THAT(lint({"--base", "main"}).out, HasSubstr("no findings"));
}

TEST_F(Repository, ALinkedFolderIsNamedAndALoopEnds) {
  folder.write("apps/web.yaml", workload("Deployment", "", ""));
  std::filesystem::create_directory_symlink(".", "apps/loop");
  EXPECT_THAT(on_cluster({"apps"}).out, HasSubstr("not checked: links to folders: apps/loop"));
  std::filesystem::create_symlink("self.yaml", "apps/self.yaml");
  EXPECT_THAT(on_cluster({"apps"}).err, HasSubstr("Too many levels of symbolic links"));
}

TEST_F(Repository, WhatTheBaseHasGainedSinceTheForkIsNotDeleted) {
  folder.write("apps/web.yaml", workload("Deployment", "", ""));
  commit();
  git({"branch", "topic"});
  folder.write("apps/api.yaml", other_on_ssd);
  commit();
  git({"checkout", "-q", "topic"});
  EXPECT_THAT(on_cluster({"apps", "--base", "main"}).out, Not(HasSubstr("pruned")));
}

TEST_F(Repository, InContextTheNamedFileWinsOverANamesakeAndAloneCanFail) {
  folder.write("dev/web.yaml", on_ssd);
  folder.write("prod/web.yaml", workload("Deployment", "", "") + other_on_ssd);
  folder.write("tools/broken.yaml", "[");
  folder.write("tools/web.yaml", workload("Deployment", "", "", "image: app", "tool"));
  EXPECT_THAT(on_cluster({"--in-context", "dev/web.yaml"}).out, HasSubstr("dev/web.yaml:2:"));
  const cli::Outcome outcome = on_cluster({"--in-context", "tools/web.yaml"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("other files that cannot be read: tools/broken.yaml"));
  EXPECT_EQ(on_cluster({"--in-context", "tools/broken.yaml"}).status, 2);
}

TEST_F(Repository, InContextEachOfSeveralNamesakesIsJudged) {
  folder.write("prod/web.yaml", on_ssd);
  folder.write("staging/web.yaml", workload("Deployment", "", ""));
  for (const cli::Outcome& outcome :
       {on_cluster({"--in-context", "prod/web.yaml", "staging/web.yaml"}),
        on_cluster({"--in-context", "."})}) {
    EXPECT_THAT(outcome.out, HasSubstr("prod/web.yaml:2:"));
    EXPECT_THAT(outcome.out, HasSubstr("1 error"));
  }
}

TEST_F(Repository, InContextAFolderStandsForItsFilesAndAStrayFileIsNamed) {
  folder.write(".schedlint.yaml", "snapshot: cluster.yaml\npaths: apps/shop");
  folder.write("apps/shop/web.yaml", on_ssd);
  folder.write("other.yaml", on_ssd);
  EXPECT_EQ(lint({"--in-context", "apps"}).status, 1);
  EXPECT_THAT(lint({"--in-context", "apps/shop"}).out, Not(HasSubstr("no target reads")));
  EXPECT_THAT(lint({"--in-context", "other.yaml", "apps/shop/typo.yaml"}).out,
              HasSubstr("files that no target reads: apps/shop/typo.yaml, other.yaml"));
}

TEST_F(Repository, InContextAWorkloadMeetsTheNearestOfOtherNamesakes) {
  for (const std::string place : {"dev", "prod"}) {
    folder.write(place + "/web.yaml", workload("Deployment", "", "runtimeClassName: r"));
    folder.write(
        place + "/r.yaml",
        "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: r}, handler: r" +
            std::string(place == "dev" ? ", scheduling: {nodeSelector: {a: b}}}" : "}"));
  }
  EXPECT_EQ(on_cluster({"--in-context", "dev/web.yaml"}).status, 1);
  EXPECT_EQ(on_cluster({"--in-context", "prod/web.yaml"}).status, 0);
  EXPECT_THAT(on_cluster({"--in-context", "dev", "prod"}).out,
              testing::AllOf(HasSubstr("dev/web.yaml:"), HasSubstr("1 error")));
}

TEST_F(Repository, InContextABaselineCoversEachNamesake) {
  for (const char* file : {"dev/web.yaml", "prod/web.yaml"}) folder.write(file, on_ssd);
  on_cluster({"prod", "--write-baseline", "known.json"});
  EXPECT_EQ(on_cluster({"--in-context", "dev", "prod"}).status, 1);
  EXPECT_EQ(on_cluster({"--in-context", "dev", "prod", "--baseline", "known.json"}).status, 0);
}

TEST_F(Repository, InContextALinkedFileIsJudgedAndAHiddenOneIsNamed) {
  folder.write(".schedlint.yaml", "snapshot: cluster.yaml\npaths: apps");
  folder.write("shared/web.yaml", on_ssd);
  folder.write("apps/.old/web.yaml", on_ssd);
  std::filesystem::create_symlink("../shared/web.yaml", "apps/web.yaml");
  for (const char* named : {"apps", "apps/web.yaml", "shared/web.yaml"})
    EXPECT_EQ(lint({"--in-context", named}).status, 1) << named;
  EXPECT_THAT(lint({"--in-context", "apps/.old/web.yaml"}).out, HasSubstr("no target reads"));
}

TEST_F(Repository, WhatIsNoLongerReadAsAManifestIsNotPruned) {
  const std::string high =
      "---\n{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: "
      "9}\n";
  folder.write("cluster.yaml", header() + node("a") + high);
  folder.write("class.yaml", high);
  folder.write(".schedlint.yaml", "snapshot: cluster.yaml\npaths: .");
  commit();
  std::filesystem::rename("cluster.yaml", "renamed.yaml");
  folder.write(".schedlint.yaml", "snapshot: renamed.yaml\npaths: .\nexclude: [class.yaml]");
  EXPECT_THAT(lint({"--base", "main"}).out, Not(HasSubstr("pruned")));
  std::filesystem::remove("class.yaml");
  folder.write(".schedlint.yaml", "snapshot: renamed.yaml\npaths: .");
  EXPECT_THAT(lint({"--base", "main"}).out, HasSubstr("taken as pruned: PriorityClass `high`\n"));
}

TEST_F(Repository, TheBaseIsJudgedUnderItsOwnSettings) {
  const auto with = [&](const std::string& settings) {
    folder.write(".schedlint.yaml", "snapshot: cluster.yaml\n" + settings);
    return lint({"--base", "main"}).status;
  };
  folder.write("apps/web.yaml", on_ssd);
  folder.write("gpu/web.yaml",
               workload("Deployment", "", "tolerations: [{key: gpu, operator: Exists}]"));
  const std::string both = "targets: [{name: a, paths: apps}, {name: g, paths: gpu}]";
  with(both);
  commit();
  EXPECT_EQ(with(both), 0);
  EXPECT_EQ(with("targets: [{name: renamed, paths: ./apps/}]"), 0);
  EXPECT_EQ(with("targets: [{name: a, paths: apps}, {name: b, paths: apps, namespace: shop}]"), 1);
  EXPECT_THAT(lint({"--base", "main"}).out, HasSubstr("the base has no such target"));
  EXPECT_EQ(with(both + "\nreservedTaints: [{key: gpu}]"), 1);
  std::filesystem::rename("apps", "deploy");
  EXPECT_EQ(with("targets: [{name: a, paths: deploy}]"), 0);
}

TEST_F(Repository, AnOldFailureThatABranchWorsensIsReported) {
  const auto with = [&](const std::string& replicas) {
    folder.write("web.yaml", workload("Deployment", replicas, apart_by("kubernetes.io/hostname")));
    return on_cluster({"web.yaml", "--base", "main"}).status;
  };
  with("replicas: 3");
  commit();
  EXPECT_EQ(with("replicas: 2"), 0);
  on_cluster({"web.yaml", "--write-baseline", "known.json"});
  folder.write(".schedlint.yaml", "baseline: known.json");
  EXPECT_EQ(with("replicas: 4"), 1);
}

TEST_F(Repository, AnOldFailureThatABranchEasesIsNotReported) {
  const auto with = [&](const std::string& replicas, const std::string& cpu) {
    folder.write("web.yaml",
                 workload("Deployment", replicas, "", "resources: {requests: {cpu: " + cpu + "}}"));
    return on_cluster({"web.yaml", "--base", "main"}).out;
  };
  with("replicas: 100", "1");
  commit();
  EXPECT_THAT(with("replicas: 101", "200m"),
              testing::AllOf(HasSubstr("1 pending"), Not(HasSubstr("error["))));
}

TEST_F(Repository, NoReportOrBaselineDestroysAnotherFile) {
  folder.write("web.yaml", on_ssd);
  folder.write("api.yaml", other_on_ssd);
  EXPECT_THAT(on_cluster({"--write-baseline", "api.yaml", "web.yaml"}).err,
              HasSubstr("is no baseline"));
  folder.write("chart/Chart.yaml", "name: chart");
  EXPECT_THAT(on_cluster({"chart", "-o", "json=chart/Chart.yaml"}).err,
              HasSubstr("has another use"));
  for (int turn = 0; turn < 2; ++turn)
    EXPECT_EQ(on_cluster({".", "-o", "json=report.json"}).status, 1);
  for (const char* output : {"json=./cluster.yaml", "json=web.yaml", "json=api.yaml", "json=out"})
    EXPECT_THAT(on_cluster({"web.yaml", "-o", "sarif=out", "-o", output}).err,
                HasSubstr("has another use"));
  EXPECT_EQ(read_file("api.yaml") + read_file("web.yaml") + read_file("cluster.yaml"),
            other_on_ssd + on_ssd + header() + node("a"));
  for (int turn = 0; turn < 2; ++turn)
    EXPECT_EQ(on_cluster({"web.yaml", "--write-baseline", "known.json"}).status, 0);
}

TEST_F(Repository, AFixToASharedFileIsLeftHoweverTheFileIsReached) {
  folder.write("dash.yaml", header() + node("a", "disk: fast-ssd"));
  folder.write("score.yaml", header() + node("a", "disk: fast_ssd"));
  const std::string written = workload("Deployment", "", "nodeSelector: {disk: fast_ssd}");
  folder.write("k/kustomization.yaml", "resources: [web.yaml]");
  const auto fixes = [&](const std::string& other_target, std::vector<std::string> arguments) {
    folder.write("k/web.yaml", written);
    folder.write(".schedlint.yaml",
                 "snapshot: dash.yaml\ntargets: [{name: a, paths: k/web.yaml}, {name: b, " +
                     other_target + "}]");
    arguments.emplace_back("--fix");
    lint(arguments);
    return read_file("k/web.yaml") != written;
  };
  EXPECT_FALSE(fixes("paths: k, snapshot: score.yaml", {}));
  EXPECT_FALSE(fixes("paths: k/web.yaml, snapshot: score.yaml", {"k/web.yaml"}));
  EXPECT_FALSE(
      fixes("paths: k/web.yaml, nodePools: [{name: p, labels: {disk: fast_ssd}}]", {"k/web.yaml"}));
  std::filesystem::create_directory("linked");
  std::filesystem::create_symlink("../k/web.yaml", "linked/web.yaml");
  EXPECT_FALSE(fixes("paths: linked, snapshot: score.yaml", {"--target", "a"}));
  EXPECT_TRUE(fixes("paths: k/web.yaml", {"k/web.yaml"}));
  EXPECT_TRUE(fixes("paths: k/web.yaml", {}));
}

TEST_F(Repository, AWaiverForNoObjectIsNotedOnceAllTargetsAreRead) {
  folder.write("web.yaml", replaced(on_ssd, "---\n", "# schedlint:ignore [no-matching-node]\n"));
  folder.write(".schedlint.yaml",
               "paths: web.yaml\nrules: {unused-waiver: error}\n"
               "waivers: [{rule: preempts-pods, object: default/web, reason: x}]");
  EXPECT_EQ(on_cluster({}).status, 0);
  EXPECT_THAT(on_cluster({}).out, HasSubstr("`default/web` names no object in any target"));
  EXPECT_THAT(on_cluster({"web.yaml"}).out, HasSubstr("no findings"));
}

TEST_F(Repository, SettingsUnderTheOtherExtensionAreNotPassedOverInSilence) {
  folder.write("web.yaml", on_ssd);
  folder.write(".schedlint.yml", "");
  EXPECT_THAT(on_cluster({"web.yaml"}).out,
              HasSubstr("not checked: the settings in .schedlint.yml"));
}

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

TEST_F(CustomWorkload, NothingIsClaimedOfItsUpdate) {
  const std::string cluster = header() + node("a") + own_pod("ReplicaSet", "web-abc-1", "a", apart);
  EXPECT_EQ(outline(assess(cluster, rollout("", apart, "image: next"))), "fits, 1/1");
  EXPECT_THAT(assess(cluster, rollout("", apart)).not_checked,
              testing::Contains("the update strategies of Rollout"));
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

}  // namespace
}  // namespace schedlint::test
