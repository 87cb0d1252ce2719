#include "tests/support/repository.h"

namespace schedlint::test {
namespace {

using testing::HasSubstr;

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

TEST_F(Repository, ABaselineHoldsGapsOnlyWhenAsked) {
  folder.write("web.yaml", on_ssd);
  const auto lint = [](const char* option) {
    return cli::run({"lint", "web.yaml", "--fail-on=unchecked", option}, {}).status;
  };
  EXPECT_EQ(cli::run({"lint", "web.yaml", "--write-baseline=known.json"}, {}).status, 0);
  EXPECT_EQ(lint("--baseline=known.json"), 1);
  EXPECT_EQ(lint("--write-baseline=known.json"), 0);
  EXPECT_EQ(read_file("known.json"), read_file(source_path("tests/formats/baseline-v1-gaps.json")));
  EXPECT_EQ(lint("--baseline=known.json"), 0);
}

TEST_F(Repository, ABaselineIsNotWrittenFromAPartialReading) {
  folder.write("known.json", "kept");
  EXPECT_EQ(on_cluster({"gone.yaml", "--write-baseline", "known.json"}).status, 2);
  EXPECT_EQ(read_file("known.json"), "kept");
}

}  // namespace
}  // namespace schedlint::test
