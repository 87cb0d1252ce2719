#include <gmock/gmock.h>

#include <future>
#include <thread>

#include "model/footprint.h"
#include "model/text.h"
#include "read/snapshot.h"
#include "tests/support/support.h"
#include "webhook/admission.h"
#include "webhook/reloadable.h"

namespace schedlint::test {
namespace {

TEST(Concurrency, ReviewsSeeWholeGenerationsWhilePodsAndSettingsChange) {
  const std::string body =
      R"({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {"uid": "u", "operation": "CREATE",
      "namespace": "default", "kind": {"kind": "Pod"}, "object": {"metadata": {"name": "web"}, "spec": {"containers": [{"name": "app"}]}}}})";
  webhook::Cache cache({Kind::Node}, [] { return std::chrono::hours(1); });
  cache.deliver(
      share(Node{.meta = {.kind = Kind::Node, .name = "a"}, .allocatable = {.pods = 110}}));
  cache.deliver(kube::Health{Kind::Node, kube::Health::State::Current, net::Clock::now()});
  cache.publish();
  webhook::Telemetry telemetry([](const std::string&) {});
  webhook::Reloadable<int, const policy::Config> config(
      [turn = 0]() mutable { return ++turn; },
      [](int) { return std::make_shared<const policy::Config>(); });
  config.reload();

  const std::jthread publisher([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) cache.publish(stop);
  });
  const std::jthread churn([&](const std::stop_token& stop) {
    for (int turn = 0; !stop.stop_requested(); ++turn) {
      const Labels labels{{Symbol("turn"), Symbol(std::to_string(turn))}};
      cache.deliver(std::make_shared<const Pod>(Pod{.meta = {.ns = Symbol("default"),
                                                             .name = std::to_string(turn % 50),
                                                             .labels = labels},
                                                    .spec = seal({}),
                                                    .node_name = Symbol("a")}),
                    stop);
      config.reload();
    }
  });
  const auto review_often = [&] {
    for (int turn = 0; turn < 150; ++turn) {
      const webhook::GenerationPtr generation = cache.current();
      const auto settings = config.get();
      const webhook::Reply reply =
          admit(webhook::parse_review(body).value(), {*generation, *settings},
                webhook::Mode::Enforce, telemetry);
      EXPECT_THAT(reply.warnings, testing::IsEmpty());
      EXPECT_EQ(generation->cluster.loads().at(0).pods.size(),
                std::ranges::distance(generation->cluster.pods_in(Symbol("default"))));
    }
  };
  for (const auto& reviewer :
       {std::async(std::launch::async, review_often), std::async(std::launch::async, review_often),
        std::async(std::launch::async, review_often)})
    reviewer.wait();
  EXPECT_THAT(telemetry.exposition(), testing::HasSubstr("result=\"accepted\"} 450"));
}

/// A List large enough to be read on two cores. Each pod's `filler` is a field that is not read.
std::string large_list(const std::string& filler, const std::string& last = "") {
  std::vector<std::string> items;
  items.reserve(3001);
  for (int number = 0; number < 3000; ++number) {
    items.push_back(fmt::format(
        R"({{"apiVersion":"v1","kind":"Pod","filler":[{}],"metadata":{{"name":"p{}"}},"spec":{{"nodeName":"a","containers":[{{"args":["{}"],"resources":{{"requests":{{"cpu":"{}m"}}}}}}]}}}})",
        filler, number % 2999, std::string(400, 'x'), number / 10));
  }
  if (!last.empty()) items.push_back(last);
  return fmt::format(R"({{"apiVersion":"v1","items":[{}],"kind":"List"}})", join(items, ",\n"));
}

TEST(Concurrency, ASnapshotReadInPartsIsTheSameWhereverTheCutsFall) {
  const std::string lookalike = R"({"apiVersion":"v1","kind":"Pod","metadata":{"name":"stray"}})";
  for (const std::string& filler : {std::string(), join(std::vector(20, lookalike), ","),
                                    std::string(R"(",{\"kind\":1,\"metadata\":1}")")}) {
    Cluster cluster;
    ASSERT_FALSE(read::read_snapshot({"large", large_list(filler)}, cluster));
    EXPECT_EQ(std::ranges::distance(cluster.pods_in(Symbol("default"))), 2999);
    // The last pod replaces the first, which asks for nothing.
    EXPECT_EQ(cluster.loads().at(0).requested.cpu, 10 * (299 * 300 / 2));
  }
  Cluster cluster;
  EXPECT_THAT(
      read::read_snapshot({"large", large_list("", R"({"kind":"Pod")")}, cluster).value().message,
      testing::HasSubstr("broken JSON"));
}

}  // namespace
}  // namespace schedlint::test
