#include <gtest/gtest.h>

#include "read/listed_files.h"
#include "tests/support/repository.h"

namespace schedlint::test {
namespace {

TEST_F(Repository, ListedFilesAnswerAsTheDiskDoes) {
  folder.write("apps/web/a.yaml", "");
  std::filesystem::create_directory_symlink("apps/web", "link");
  std::filesystem::create_symlink("gone", "apps/broken");
  const read::ListedFiles listed(read::disk());
  for (const char* name : {".", "apps", "apps/web", "link"}) listed.entries(name);
  for (const char* path :
       {"apps/web/a.yaml", "./apps//web/", "apps/web/../web/a.yaml", "link/a.yaml", "link/../web",
        "apps/broken", "apps/none", "apps/web/a.yaml/b", ".."}) {
    EXPECT_EQ(listed.identity(path), read::disk().identity(path)) << path;
    EXPECT_EQ(listed.type_of(path), read::disk().type_of(path)) << path;
  }
}

}  // namespace
}  // namespace schedlint::test
