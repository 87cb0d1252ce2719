#include <gtest/gtest.h>

#include "model/footprint.h"
#include "read/snapshot.h"
#include "schedule/scheduler.h"
#include "tests/support/support.h"

namespace schedlint::test {
namespace {

// Node `a` is emptier, but on `b` the pod evens out the use of CPU and memory.
TEST(Profile, ItsWeightsReachBothPlacementAndExplanation) {
  Cluster cluster;
  const std::string neighbour = object(
      "v1", "Pod", "name: neighbour",
      "spec: {nodeName: b, containers: [{name: app, resources: {requests: {memory: 8Gi}}}]}");
  ASSERT_FALSE(read::read_snapshot({"cluster", node("a") + node("b") + neighbour}, cluster));
  const Pod pod{.spec = seal(PodSpec{
                    .containers = {{.resources = {{{Symbol("cpu"), Quantity::from_units(2)}}}}}})};

  for (const auto& [plugin, best] :
       {std::pair(PluginId::NodeResourcesFit, "a"), std::pair(PluginId::BalancedAllocation, "b")}) {
    ControlPlaneSettings settings;
    settings.profiles.emplace_back().weights.at(static_cast<size_t>(plugin)) = 5;
    ClusterOverlay overlay(cluster, cluster.objects(), nullptr, settings);
    schedule::NodeSearch search;
    EXPECT_EQ(overlay.nodes().name(schedule::choose_node(overlay, pod, search).value().node), best);
    EXPECT_EQ(std::ranges::max(schedule::survey_nodes(overlay, pod), {}, &NodeOpinion::total).name,
              best);
  }
}

}  // namespace
}  // namespace schedlint::test
