#include "tests/support/repository.h"

namespace schedlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST_F(Repository, InContextTheNamedFileWinsOverANamesakeAndAloneCanFail) {
  folder.write("dev/web.yaml", on_ssd);
  folder.write("prod/web.yaml", workload("Deployment", "", "") + other_on_ssd);
  folder.write("tools/broken.yaml", "{kind: Pod, spec: [");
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

}  // namespace
}  // namespace schedlint::test
