#include <gmock/gmock.h>

#include "cli/commands.h"
#include "model/text.h"
#include "tests/support/support.h"

namespace schedlint::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Fixes : public testing::Test {
 protected:
  Fixes() {
    folder.write("cluster.yaml", header() + node("a", "disk: fast-ssd, rack: r1, spot: 'yes'") +
                                     node("b", "rack: r2"));
  }

  cli::Outcome lint(const std::string& text, std::vector<std::string> flags = {}) const {
    folder.write("web.yaml", text);
    flags.insert(flags.begin(), {"lint", "--snapshot", "cluster.yaml", "web.yaml"});
    return cli::run(flags, {});
  }
  std::string fixed(const std::string& text, const std::string& flag = "--fix") const {
    EXPECT_EQ(lint(text, {flag}).err, "");
    return read_file("web.yaml");
  }
  static std::string pod(const std::string& lines) {
    return "# A pod\napiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers: "
           "[{name: app}]\n" +
           lines;
  }

  ScratchFolder folder;
  const std::string typo = pod("  nodeSelector:\n    disk: fast_ssd  # für später\n");
  const std::string mended = replaced(typo, "fast_ssd", "fast-ssd");
  const std::string crowded =
      workload("Deployment", "replicas: 3", apart_by("kubernetes.io/hostname"));
};

TEST_F(Fixes, OnlyTheBytesConcernedChangeInAnyEncoding) {
  const auto utf16 = [](const std::string& text) {
    std::string wide = "\xFF\xFE";
    for (const char byte : replaced(replaced(text, "ü", "\xFC"), "ä", "\xE4")) wide += {byte, '\0'};
    return wide;
  };
  EXPECT_EQ(fixed(typo), mended);
  EXPECT_EQ(fixed("\xEF\xBB\xBF" + typo), "\xEF\xBB\xBF" + mended);
  EXPECT_EQ(fixed(utf16(typo)), utf16(mended));
  for (const char* end : {"\r\n", "\r"})
    EXPECT_EQ(fixed(replaced(typo, "\n", end)), replaced(mended, "\n", end));
}

TEST_F(Fixes, AForgottenMIsAdded) {
  const auto asking = [](const std::string& cpu) {
    return workload("Deployment", "", "", "resources: {requests: {cpu: " + cpu + "}}");
  };
  EXPECT_THAT(lint(asking("500"), {"--diff"}).err, HasSubstr("`--unsafe-fixes` has 1 more"));
  EXPECT_EQ(fixed(asking("500"), "--unsafe-fixes"), asking("500m"));
}

TEST_F(Fixes, ASlipThatCannotBeEditedIsNotCuredByDeletingTheRule) {
  const std::string tagged = replaced(typo, "fast_ssd", "!!str fast_ssd");
  EXPECT_EQ(fixed(tagged, "--unsafe-fixes"), tagged);
}

TEST_F(Fixes, OneErrorLeadsToTheNext) {
  EXPECT_EQ(fixed(pod("nodeSelector:\n  spot: yes\n  disk: Fast-SSD\n")),
            pod("  nodeSelector:\n    spot: \"yes\"\n    disk: fast-ssd\n"));
}

TEST_F(Fixes, AChangeOfAvailabilityNeedsTheUnsafeFlag) {
  EXPECT_EQ(fixed(crowded), crowded);
  const std::string fewer = fixed(crowded, "--unsafe-fixes");
  EXPECT_THAT(fewer, HasSubstr("replicas: 2, strategy: {rollingUpdate: {maxUnavailable: 1}}"));
  EXPECT_THAT(lint(fewer, {"--unsafe-fixes"}).out, HasSubstr("no findings\napplied 0 fixes"));
}

TEST_F(Fixes, ADiffOnlyPrints) {
  const cli::Outcome outcome = lint(typo, {"--diff"});
  EXPECT_THAT(outcome.out,
              testing::StartsWith("--- a/web.yaml\n+++ b/web.yaml\n@@ -5,4 +5,4 @@\n spec:\n"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(read_file("web.yaml"), typo);
}

TEST_F(Fixes, ADiffOfTheFirstLineKeepsItsByteOrderMark) {
  EXPECT_THAT(
      lint("\xEF\xBB\xBF{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: "
           "[{name: app}], nodeSelector: {disk: fast_ssd}}}\n",
           {"--diff"})
          .out,
      testing::AllOf(HasSubstr("\n-\xEF\xBB\xBF{api"), HasSubstr("\n+\xEF\xBB\xBF{api")));
}

TEST_F(Fixes, NoneIsAppliedToATieToRenderedOutputOrThroughAnAlias) {
  for (const std::string& text :
       {pod("  nodeSelector: {rack: r3}\n"), "# Source: web/templates/pod.yaml\n" + typo,
        pod("  nodeSelector: &where {disk: fast_ssd}\n")})
    EXPECT_EQ(fixed(text, "--unsafe-fixes"), text);
  EXPECT_THAT(lint(pod("  nodeSelector: {rack: r3}\n")).out, HasSubstr("another edit is as good"));
}

TEST_F(Fixes, NoneIsOfferedThatLeavesAnErrorOrBreaksThePolicy) {
  folder.write("cluster.yaml",
               header() + node("a", "", "taints: [{key: gpu, effect: NoSchedule}]"));
  EXPECT_THAT(lint(pod("")).out, HasSubstr("= fix: tolerate `gpu:NoSchedule`"));
  folder.write(".schedlint.yaml", "reservedTaints: [{key: gpu}]");
  EXPECT_THAT(lint(pod("")).out, Not(HasSubstr("= fix:")));
}

TEST_F(Fixes, AFileThatAnotherTargetAcceptsIsLeftAlone) {
  folder.write("other.yaml", header() + node("a", "disk: fast_ssd"));
  folder.write("web.yaml", typo);
  folder.write(".schedlint.yaml",
               "targets: [{name: a, paths: web.yaml, snapshot: cluster.yaml}, {name: b, paths: "
               "web.yaml, snapshot: other.yaml}]");
  EXPECT_EQ(cli::run({"lint", "--fix"}, {}).status, 1);
  EXPECT_EQ(cli::run({"lint", "--fix", "--target", "a"}, {}).status, 1);
  EXPECT_EQ(read_file("web.yaml"), typo);
}

TEST_F(Fixes, AFileWithTwoNamesIsFixedOnce) {
  folder.write("web.yaml", typo);
  std::filesystem::create_symlink("web.yaml", "link.yaml");
  folder.write(
      ".schedlint.yaml",
      "snapshot: cluster.yaml\ntargets: [{name: a, paths: link.yaml}, {name: b, paths: web.yaml}]");
  EXPECT_THAT(cli::run({"lint", "--fix"}, {}).out, HasSubstr("applied 1 fix in 1 file"));
  EXPECT_EQ(read_file("web.yaml"), mended);
  EXPECT_TRUE(std::filesystem::is_symlink("link.yaml"));
}

TEST_F(Fixes, AGuessThatMayChangeTheMeaningIsNotSafe) {
  const std::string inverted = pod(
      "  affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: "
      "{nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: Nin, values: [r1]}]}]}}}\n");
  EXPECT_EQ(fixed(inverted), inverted);
  const std::string swapped = pod("  resources: {requests: {cpu: 2Gi}}\n");
  EXPECT_EQ(fixed(swapped), swapped);
  EXPECT_THAT(fixed(replaced(swapped, "2Gi", "2000")), HasSubstr("cpu: 2000m"));
}

TEST_F(Fixes, JsonAndSarifCarryTheEdit) {
  EXPECT_THAT(
      lint(typo, {"-o", "json"}).out,
      HasSubstr(
          R"("applicability":"safe","whyManual":"","edits":[{"line":8,"column":15,"endLine":8,"endColumn":16,"text":"-"}])"));
  EXPECT_THAT(
      lint(typo, {"-o", "sarif"}).out,
      HasSubstr(
          R"({"deletedRegion":{"startLine":8,"startColumn":15,"endLine":8,"endColumn":16},"insertedContent":{"text":"-"}})"));
}

TEST_F(Fixes, EveryRecordedCaseSettlesAfterOneRun) {
  int changed = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(source_path("tests/recordings/cases"))) {
    if (!entry.is_directory()) continue;
    folder.write("cluster.yaml", read_file(entry.path() / "snapshot.json"));
    const std::string original = read_file(entry.path() / "manifests.yaml");
    const std::string once = fixed(original, "--unsafe-fixes");
    if (once == original) continue;
    ++changed;
    EXPECT_EQ(lint(once).status, 0) << entry.path();
    EXPECT_EQ(fixed(once, "--unsafe-fixes"), once) << entry.path();
  }
  EXPECT_GE(changed, 60);
}

}  // namespace
}  // namespace schedlint::test
