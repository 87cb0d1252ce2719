#include <gmock/gmock.h>

#include <mutex>
#include <set>
#include <thread>

#include "engine/engine.h"
#include "engine/live/audit.h"
#include "model/text.h"
#include "read/snapshot.h"
#include "report/report.h"
#include "tests/support/support.h"

namespace schedlint::test {
namespace {

/// Workloads that fit, fail or meet something unknown, in turn.
std::string many_workloads(size_t count) {
  const std::vector<std::string> pod_specs{
      "",
      "nodeSelector: {disk: ssd}",
      "priorityClassName: missing",
      "runtimeClassName: gvisor",
      "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]",
      "resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]",
      apart_by("kubernetes.io/hostname")};
  std::string text;
  for (size_t at = 0; at < count; ++at) {
    const std::string name = fmt::format("web-{}", at);
    text += workload(at % 5 == 0 ? "StatefulSet" : "Deployment", "replicas: 3",
                     replace_all(pod_specs[at % pod_specs.size()], "web", name),
                     "image: app, resources: {requests: {cpu: 1}}", name);
    if (at % 3 == 0)
      text += replace_all(autoscaler("minReplicas: 3, maxReplicas: 50"), "web", name);
  }
  return text;
}

Cluster cluster_with(const std::string& objects) {
  Cluster cluster;
  EXPECT_FALSE(read::read_snapshot(
      {"cluster", header() + node("a") + node("b") +
                      object("v1", "ResourceQuota", "name: q", "spec: {hard: {pods: 40}}") +
                      objects},
      cluster));
  return cluster;
}

/// The whole output, and how many threads had a part in it.
template <typename Judge>
std::pair<std::string, size_t> run_on(unsigned threads, const Judge& judge) {
  std::mutex mutex;
  std::set<std::thread::id> seen;
  const auto note_thread = [&] {
    const std::scoped_lock lock(mutex);
    seen.insert(std::this_thread::get_id());
  };
  const Assessment assessment = judge(engine::Options{
      .each = true, .explain = true, .threads = threads, .checkpoint = note_thread});
  return {report::render_json({assessment}, true), seen.size()};
}

auto linter(const Cluster& cluster, const Parsed& parsed) {
  return [&](const engine::Options& options) {
    return engine::assess(cluster, parsed.deploy, {}, options);
  };
}

TEST(Concurrency, EightThreadsLintAsOneDoes) {
  const Cluster cluster = cluster_with("");
  // Only one thread comes to note that DaemonSets are not shown.
  const Parsed parsed = parse(many_workloads(256) + workload("DaemonSet", "", ""));
  const auto [serial, one] = run_on(1, linter(cluster, parsed));
  const auto [parallel, several] = run_on(8, linter(cluster, parsed));
  EXPECT_EQ(one, 1U);
  EXPECT_GT(several, 1U);
  EXPECT_TRUE(serial == parallel);
  EXPECT_THAT(serial, testing::HasSubstr("autoscaling-unreachable"));
}

TEST(Concurrency, EightThreadsAuditAsOneDoes) {
  const Cluster cluster = cluster_with(many_workloads(256));
  const auto audit = [&](const engine::Options& options) {
    return engine::audit(cluster, {}, {}, options);
  };
  EXPECT_TRUE(run_on(1, audit).first == run_on(8, audit).first);
}

TEST(Concurrency, AFewWorkloadsStartNoThread) {
  const Cluster cluster = cluster_with("");
  const Parsed parsed = parse(many_workloads(40));
  EXPECT_EQ(run_on(8, linter(cluster, parsed)).second, 1U);
}

}  // namespace
}  // namespace schedlint::test
