#include <gmock/gmock.h>

#include "cli/commands.h"
#include "model/text.h"
#include "tests/support/support.h"

namespace schedlint::test {
namespace {

using testing::HasSubstr;

std::string audit_of_dump(const std::string& path) {
  const cli::Outcome outcome = cli::run({"audit", "--snapshot", path}, {});
  return outcome.err + outcome.out;
}

TEST(Dumps, AFindingNamesTheFileThatHoldsItsObject) {
  const ScratchFolder folder;
  folder.write("dump/core/nodes/a.yaml", node("a"));
  folder.write("dump/default/pods.yaml",
               own_pod("DaemonSet", "web-1", "a", "priorityClassName: gone"));
  folder.write(
      "dump/classes.json",
      R"({"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClassList", "items": []})");
  folder.write("dump/app/config.yaml", "{{ not even YAML");
  folder.write("dump/errors.json", R"(["apiVersion", {"kind": "Node"}])");
  EXPECT_THAT(audit_of_dump("dump"), HasSubstr("Pod `default/web-1` runs now, but"));
  EXPECT_THAT(audit_of_dump("dump"), HasSubstr("--> dump/default/pods.yaml\n"));
}

TEST(Dumps, ABrokenListOfNodesIsAnErrorAndSoIsAnEmptyFolder) {
  const ScratchFolder folder;
  folder.write("dump/logs.txt", "");
  EXPECT_THAT(audit_of_dump("dump"),
              HasSubstr("holds no JSON or YAML file with Kubernetes objects"));
  folder.write("dump/nodes.json", R"({"apiVersion": "v1", "kind": "NodeList", "items": [)");
  EXPECT_THAT(audit_of_dump("dump"), HasSubstr("--> dump/nodes.json"));
}

TEST(Dumps, ALogIsNeverTakenForAnObject) {
  const ScratchFolder folder;
  const std::string subject = " logs for container app of pod default/web-1 ====";
  folder.write("dump.txt", node("a") + "==== START" + subject + "\n" + node("b") +
                               "==== END logs for another ====\n\x01 no line break==== END" +
                               subject + "\n" + own_pod("Worker", "web-1", "a", ""));
  EXPECT_THAT(audit_of_dump("dump.txt"), HasSubstr("1 workload on 1 node: 1 fits"));
}

TEST(Dumps, AListThatIsCutShortOrOnlyAPageIsRefused) {
  const ScratchFolder folder;
  const std::string items = "apiVersion: v1\nitems:\n- " + node("a").substr(4);
  for (const char* end : {"", "kind: Li"}) {
    folder.write("dump/nodes.yaml", items + end);
    EXPECT_THAT(audit_of_dump("dump/nodes.yaml"), HasSubstr("may have been cut short"));
  }
  folder.write("dump/nodes.yaml", items + "kind: NodeList\nmetadata: {continue: abc}\n");
  EXPECT_THAT(audit_of_dump("dump/nodes.yaml"), HasSubstr("only one page"));
}

TEST(Dumps, AFailedCaptureAmongNodesOrACutListBeforeAnotherIsRefused) {
  const ScratchFolder folder;
  folder.write("dump/a.yaml", node("a"));
  for (const char* failed : {"", R"({"apiVersion": "v1", "ki)", "Error from server (Forbidden)"}) {
    folder.write("dump/b.json", failed);
    EXPECT_THAT(audit_of_dump("dump"), HasSubstr("is empty or cut short"));
  }
  const std::string cut = "apiVersion: v1\nitems:\n- " + node("a").substr(4);
  const std::string whole = cut + "kind: NodeList\n";
  folder.write("both.yaml", cut + whole);
  EXPECT_THAT(audit_of_dump("both.yaml"), HasSubstr("may have been cut short"));
  for (const char* between : {"", "metadata: {continue: a}\n---\n"}) {
    folder.write("both.yaml", fmt::format("{0}{1}{0}", whole, between));
    EXPECT_THAT(audit_of_dump("both.yaml"), testing::StartsWith("no workload found"));
  }
}

}  // namespace
}  // namespace schedlint::test
