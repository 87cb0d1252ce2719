#include "checker/checker.h"

#include <gmock/gmock.h>

#include "tests/support/memory_files.h"
#include "tests/support/support.h"

namespace schedlint::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

class InMemory : public testing::Test {
 protected:
  InMemory() {
    files.write("cluster.yaml", header() + node("a", "pool: web"));
    files.write(".schedlint.yaml", "snapshot: cluster.yaml");
    files.write("apps/web.yaml", workload("Deployment", "", "nodeSelector: {pool: Web}"));
  }
  void TearDown() override { EXPECT_TRUE(std::filesystem::is_empty(".")); }

  ScratchFolder empty_disk;
  MemoryFiles files;
};

TEST_F(InMemory, ACheckReadsItsSettingsSnapshotAndManifestsFromTheFileSystem) {
  const checker::Request request;
  const auto results = checker::Checker(files, request).check();
  EXPECT_TRUE(results.errors.empty());
  EXPECT_THAT(results.assessment.findings, ElementsAre(Field(&Finding::file, "apps/web.yaml")));

  const read::EditedFiles edited(
      files, {{"apps/web.yaml", workload("Deployment", "", "nodeSelector: {pool: web}")}});
  EXPECT_TRUE(checker::Checker(edited, request).check().assessment.findings.empty());
}

TEST_F(InMemory, FixesArePreviewedWithoutWriting) {
  const checker::Request request{.fix = true};
  checker::Checker checker(files, request);
  const checker::Checker::FixPreview preview = checker.preview_fixes(checker.check());
  EXPECT_EQ(preview.tally, "1 fix in 1 file");
  EXPECT_THAT(preview.patch, HasSubstr("nodeSelector: {pool: web}"));
  EXPECT_THAT(files.load_if_readable("apps/web.yaml")->text(), HasSubstr("pool: Web"));
}

}  // namespace
}  // namespace schedlint::test
