#include "project/base_tree.h"
#include "project/render/workspace.h"
#include "tests/support/repository.h"

namespace schedlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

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
               header() + node("a") + live_deployment("", "", port) +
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

TEST_F(Repository, WhatTheBaseHasGainedSinceTheForkIsNotDeleted) {
  folder.write("apps/web.yaml", workload("Deployment", "", ""));
  commit();
  git({"branch", "topic"});
  folder.write("apps/api.yaml", other_on_ssd);
  commit();
  git({"checkout", "-q", "topic"});
  EXPECT_THAT(on_cluster({"apps", "--base", "main"}).out, Not(HasSubstr("pruned")));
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

TEST_F(Repository, TheBaseHasItsOwnFilesAndLinksUnderTodaysPaths) {
  namespace fs = std::filesystem;
  folder.write("outside.yaml", "outside");
  folder.write("repository/old/app.yaml", "old");
  folder.write("repository/vendor/kept/file", "kept then");
  fs::current_path("repository");
  fs::create_symlink("old", "current");
  fs::create_symlink(fs::absolute("old/app.yaml"), "absolute.yaml");
  fs::create_symlink("../outside.yaml", "out.yaml");
  fs::create_symlink(".git/config", "git.yaml");
  fs::create_symlink(fs::absolute("loop.yaml"), "loop.yaml");
  commit();
  for (const char* name : {"old", "current", "out.yaml", "git.yaml", "loop.yaml"})
    fs::remove_all(name);
  for (const char* name : {"current/app.yaml", "out.yaml", "git.yaml", "loop.yaml", "new.yaml",
                           "vendor/kept/file", "vendor/cloned/file"})
    folder.write(fmt::format("repository/{}", name), "today");

  const fs::path root = read::disk().identity(".");
  const project::BaseTree base("main", {root / "vendor/kept", root / "vendor/cloned"});
  const project::Workspace workspace(base, {root});
  const auto text_of = [&](const char* name) {
    const read::SourceTextPtr text = workspace.peek(name);
    return text ? std::string(text->text()) : "unread";
  };
  EXPECT_EQ(base.identity("current/app.yaml"), root / "old/app.yaml");
  EXPECT_EQ(text_of("current/app.yaml"), "old");
  EXPECT_EQ(text_of("absolute.yaml"), "old");
  EXPECT_EQ(text_of("vendor/kept/file"), "kept then");
  EXPECT_EQ(text_of("vendor/cloned/file"), "today");
  for (const char* name : {"out.yaml", "git.yaml", "loop.yaml", "new.yaml"})
    EXPECT_EQ(text_of(name), "unread") << name;
  std::vector<InputError> errors;
  EXPECT_THAT(workspace.list(".", {}, errors).outside_links,
              testing::ElementsAre("git.yaml", "out.yaml"));
}

TEST_F(Repository, ASourceThatIsNotCommittedServesTheBaseToo) {
  folder.write("other/apps/web.yaml", on_ssd);
  folder.write(
      "repository/app.yaml",
      object("argoproj.io/v1alpha1", "Application", "name: web",
             "spec: {source: {repoURL: 'https://git.example.invalid/other', path: apps}}"));
  folder.write("repository/.schedlint.yaml",
               "snapshot: ../cluster.yaml\nsources: [{url: 'https://git.example.invalid/other', "
               "path: link}]");
  std::filesystem::current_path("repository");
  commit();
  std::filesystem::create_symlink("../other", "link");
  EXPECT_EQ(lint({}).status, 1);
  EXPECT_THAT(lint({"--base", "main"}).out, HasSubstr("1 finding from before this change"));
}

}  // namespace
}  // namespace schedlint::test
