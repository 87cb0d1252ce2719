#include "read/manifest_sniffer.h"
#include "tests/support/repository.h"

namespace schedlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(ManifestSniffer, ABrokenManifestCountsAndOtherFilesDoNot) {
  for (const char* text :
       {"apiVersion: v1\n kind: Pod\n\tx", "# a\n---\nkind: Deployment\nspec:",
        "apiVersion: v1\n    kind: Pod", "Warning: a\n{\"apiVersion\":\"v1\",\"kind\":\"Pod\"}",
        "metadata: {}\nspec: {}", "apiVersion v1\nkind Widget",
        "a: b\n---\n  apiVersion: v1\n  items: []", "- apiVersion: v1\n  kind: Secret",
        R"(// a comment
           {"metadata": {"a": "}"}, "kind": "Widget",)",
        R"([{"apiVersion": "v1", "kind": "Secret"}])",
        "<<<<<<< HEAD\napiVersion: v1\n=======\nkind: Secret",
        "{{- if .Values.on }}\napiVersion: v1\nkind: Secret"})
    EXPECT_TRUE(read::may_be_manifest(text)) << text;
  for (const char* text : {"", "[", "{\n  // strict\n  \"compilerOptions\": {}\n}",
                           "apiVersion: v2\nname: chart", "kind: DaemonSet\nimage: a",
                           R"({"rows": [{"apiVersion": "v1", "kind": "Site", "metadata": {}}]})",
                           R"({"kind": "drive#files", "items": [], "text": "\"apiVersion\": 1"})"})
    EXPECT_FALSE(read::may_be_manifest(text)) << text;
}

TEST_F(Repository, OnlyAFileThatIsNamedOrMayBeAManifestCanBeAnError) {
  folder.write("app.yaml", workload("Deployment", "", ""));
  folder.write("web/tsconfig.json", "{\n  // strict\n  \"a\": 1,,\n}");
  folder.write("tasks.yaml",
               "- k8s:\n    definition:\n      apiVersion: v1\n      kind: Pod\n      x: {{ y }}");
  folder.write("roles/web/pod.yaml", "apiVersion: v1\nkind: Pod\n{% if a %}\nmetadata: {{ b }}\n");
  EXPECT_EQ(on_cluster({}).status, 0);
  EXPECT_THAT(on_cluster({}).out, HasSubstr("templates: roles/web/pod.yaml"));
  EXPECT_EQ(on_cluster({"web"}).status, 0);
  EXPECT_EQ(on_cluster({"web/tsconfig.json"}).status, 2);
  folder.write("broken.yaml",
               "apiVersion: v1\nkind: Pod\nmetadata:\n  note: '{{ a }}'\n name: b\n");
  EXPECT_EQ(on_cluster({}).status, 2);
}

TEST_F(Repository, ALinkOutOfTheRepositoryOrIntoGitIsNeitherReadNorFixed) {
  namespace fs = std::filesystem;
  const std::string wrong = workload("Deployment", "", "nodeSelector: {kubernetes.io/hostname: A}");
  folder.write("outside.yaml", wrong);
  folder.write("repository/.git/inside.yaml", wrong);
  folder.write("repository/shared/own.txt", workload("Deployment", "", "", "image: app", "own"));
  fs::create_symlink("../outside.yaml", "repository/a.yaml");
  fs::create_symlink(".git/inside.yaml", "repository/b.yaml");
  fs::create_symlink("shared/own.txt", "repository/c.yaml");
  fs::current_path("repository");
  for (const bool has_chart : {false, true}) {
    if (has_chart) folder.write("repository/chart/Chart.yaml", "type: application");
    const std::string out = lint({"--snapshot", "../cluster.yaml", "--unsafe-fixes"}).out;
    EXPECT_THAT(out, HasSubstr("links that leave the repository: a.yaml, b.yaml"));
    EXPECT_THAT(out, HasSubstr("1 workload"));
    EXPECT_EQ(read_file("a.yaml") + read_file("b.yaml"), wrong + wrong);
  }
  EXPECT_EQ(lint({"--snapshot", "../cluster.yaml", "a.yaml"}).status, 1);
}

TEST_F(Repository, APatternMeansTheSameInAGuardrailAndOneThatCannotMatchIsNamed) {
  folder.write("app.yaml", workload("Deployment", "", "tolerations: [{key: team, value: pay-eu}]"));
  folder.write(".schedlint.yaml",
               "reservedTaints: [{key: team, value: pay-*, namespaces: [pay-*]}]");
  EXPECT_THAT(on_cluster({"app.yaml"}).out, HasSubstr("reserved-taint"));
  EXPECT_THAT(on_cluster({"app.yaml", "-n", "pay-eu"}).out, Not(HasSubstr("reserved-taint")));
  folder.write(".schedlint.yaml", "priorities: [{namespaces: [team-.*], max: 1}]");
  EXPECT_THAT(on_cluster({"app.yaml"}).out, HasSubstr("no namespace can match: `team-.*`"));
}

TEST_F(Repository, TheBaseIsWrittenOutWithoutGitsFilters) {
  folder.write("app.yaml", on_ssd);
  folder.write(".gitattributes", "*.yaml filter=loud\n");
  commit();
  for (const char* step : {"clean", "smudge"})
    git({"config", fmt::format("filter.loud.{}", step),
         fmt::format("touch {}/ran; false", std::filesystem::current_path().native())});
  git({"config", "filter.loud.required", "true"});
  folder.write("app.yaml", on_ssd + "# a change\n");
  EXPECT_EQ(on_cluster({"--base", "HEAD"}).status, 0);
  EXPECT_FALSE(std::filesystem::exists("ran"));
}

TEST_F(Repository, AnEncryptedManifestThatHasChangedIsDecryptedAtTheBase) {
  commit();
  git({"config", "filter.crypt.clean", "base64"});
  git({"config", "filter.crypt.smudge", "base64 -d"});
  const std::string failing = workload("Deployment", "", "nodeSelector: {disk: none}");
  folder.write("app.yaml", failing);
  folder.write(".gitattributes", "app.yaml filter=crypt\n");
  commit();
  folder.write("app.yaml", failing + "# a change\n");
  EXPECT_EQ(on_cluster({}).status, 1);
  EXPECT_EQ(on_cluster({"--base", "HEAD"}).status, 0);
}

}  // namespace
}  // namespace schedlint::test
