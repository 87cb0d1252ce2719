#include <gtest/gtest.h>

#include "model/footprint.h"
#include "schedule/scheduler.h"

namespace schedlint::test {
namespace {

/// 1,000 nodes, of which those that `has_room` picks can take a pod.
Cluster cluster_where(bool (*has_room)(int)) {
  Cluster cluster;
  for (int index = 0; index < 1000; ++index)
    cluster.add(share(Node{.meta = {.kind = Kind::Node, .name = std::to_string(index)},
                           .allocatable = {.pods = has_room(index) ? 1 : 0}}));
  return cluster;
}

TEST(NodeSearch, FindsTheOnlyFeasibleNodeFromAnyStart) {
  const Cluster cluster = cluster_where([](int index) { return index == 640; });
  ClusterOverlay overlay(cluster, cluster.objects());
  const Pod pod{.spec = seal({})};
  for (NodeId start = 0; start <= 1000; ++start) {
    schedule::NodeSearch search{.next = start};
    ASSERT_EQ(schedule::choose_node(overlay, pod, search).value().node, 640U) << start;
  }
}

TEST(NodeSearch, StopsAtEnoughAndGoesOnFromThere) {
  const Cluster cluster = cluster_where([](int index) { return index % 2 == 0; });
  ClusterOverlay overlay(cluster, cluster.objects());
  const Pod pod{.spec = seal({})};
  schedule::NodeSearch search;
  const NodeSet first = schedule::Filters(overlay, pod).search(search);
  EXPECT_GE(first.count(), 100);
  EXPECT_LT(first.count(), 150);
  EXPECT_FALSE(schedule::Filters(overlay, pod).search(search).meets(first));
}

}  // namespace
}  // namespace schedlint::test
