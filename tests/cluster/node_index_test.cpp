#include <gtest/gtest.h>

#include "cluster/node_index.h"
#include "model/text.h"
#include "model/well_known.h"

namespace schedlint::test {
namespace {

std::shared_ptr<const Node> node_in_zone(const std::string& name, const std::string& zone) {
  return std::make_shared<const Node>(
      Node{.meta = {.name = name,
                    .labels = {{known::kHostname, Symbol(name)}, {known::kZone, Symbol(zone)}}}});
}

TEST(NodeIndex, AnEditedCopyLeavesTheOriginalAloneAndSharesTheRest) {
  NodeIndex original;
  for (int at = 0; at < 1000; ++at) original.put(node_in_zone(fmt::format("node-{}", at), "a"));

  NodeIndex copy = original;
  const NodeId added = copy.put(node_in_zone("added", "b"));
  copy.clear(999);

  EXPECT_EQ(copy.topology(known::kZone).nodes_with(Symbol("b")).ids(), std::vector{added});
  EXPECT_EQ(copy.topology(known::kZone).nodes_with(Symbol("a")).count(), 999);
  EXPECT_EQ(original.topology(known::kZone).nodes_with(Symbol("a")).count(), 1000);
  EXPECT_TRUE(original.topology(known::kZone).nodes_with(Symbol("b")).empty());
  EXPECT_FALSE(original.find(Symbol("added")));
  EXPECT_EQ(original.find(Symbol("node-999")), 999);

  EXPECT_EQ(&copy.allocatable(0), &original.allocatable(0));
  EXPECT_EQ(&copy.topology(known::kHostname).domains()[0],
            &original.topology(known::kHostname).domains()[0]);
}

}  // namespace
}  // namespace schedlint::test
