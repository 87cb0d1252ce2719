/// Each bound against a demand, with no prediction in between. The engine asks for a bound only
/// after a predicted failure, so its own tests would not notice one that is too low.

#include <gtest/gtest.h>

#include "facts/possible_changes.h"
#include "model/text.h"
#include "predict/prediction.h"
#include "prove/constraints.h"
#include "read/snapshot.h"
#include "tests/support/support.h"

namespace schedlint::test {
namespace {

class Bounds : public testing::Test {
 protected:
  static constexpr int64_t kMany = 50;

  /// The obstacle to `count` new pods of the last manifest.
  static std::optional<Obstacle> obstacle(const std::string& snapshot, const std::string& manifests,
                                          int64_t count) {
    Cluster cluster;
    EXPECT_FALSE(read::read_snapshot({"snapshot.yaml", header() + snapshot}, cluster));
    const Parsed parsed = parse(manifests);
    EXPECT_TRUE(parsed.errors.empty());
    const ClusterSettings settings;
    const predict::AppliedState state(cluster, parsed.deploy, settings);
    const std::deque outcomes{predict::initial_outcome(state, *state.manifests().back(), 0)};
    const facts::Facts facts(state);
    const facts::PossibleChanges changes(facts, outcomes);
    const facts::PodSetFacts set(changes, outcomes.front());
    facts::Premises premises = facts.premises();
    const facts::PodRange range = set.pod_range(premises);
    const std::optional<prove::Failure> failure = prove::exceeded_bound(
        facts::BestCaseCluster(set, {.pods = {set.sample()}, .count = count}, range, premises));
    return failure ? std::optional(failure->obstacle) : std::nullopt;
  }

  /// `most` pods meet no obstacle, and one more meets this one.
  template <typename Sort>
  static testing::AssertionResult takes(int64_t most, const std::string& snapshot,
                                        const std::string& manifests) {
    if (most > 0 && obstacle(snapshot, manifests, most))
      return testing::AssertionFailure() << "the bound is lower";
    const std::optional<Obstacle> found = obstacle(snapshot, manifests, most + 1);
    if (!found) return testing::AssertionFailure() << "the bound is higher";
    if (!is_any_of<Sort>(found->cause) || found->ceiling != most)
      return testing::AssertionFailure()
             << "cause " << found->cause.index() << " with a ceiling of " << found->ceiling;
    return testing::AssertionSuccess();
  }

  static bool takes_many(const std::string& snapshot, const std::string& manifests) {
    return !obstacle(snapshot, manifests, kMany);
  }

  static std::string web(const std::string& pod_spec, const std::string& container = "image: app") {
    return workload("Deployment", "", pod_spec, container);
  }
  static std::string pod_on(const std::string& node, const std::string& pod_spec = "",
                            const std::string& container = "image: db") {
    return object("v1", "Pod", "name: db-" + node + ", labels: {app: db}",
                  fmt::format("spec: {{nodeName: {}, containers: [{{name: db, {}}}], {}}}", node,
                              container, pod_spec));
  }
  static std::string cpu(const std::string& amount) {
    return "resources: {requests: {cpu: " + amount + "}}";
  }
  static std::string required(const std::string& sort, const std::string& app,
                              const std::string& key) {
    return fmt::format(
        "{}: {{requiredDuringSchedulingIgnoredDuringExecution: [{{labelSelector: {{matchLabels: "
        "{{app: {}}}}}, topologyKey: {}}}]}}",
        sort, app, key);
  }
  static std::string spread(const std::string& more) {
    return "topologySpreadConstraints: [{topologyKey: zone, whenUnsatisfiable: DoNotSchedule, "
           "labelSelector: {matchLabels: {app: web}}, " +
           more + "}]";
  }
  static std::string taint(const std::string& key) {
    return "taints: [{key: " + key + ", effect: NoSchedule}]";
  }
  static std::string storage_class(const std::string& provisioner) {
    return object("storage.k8s.io/v1", "StorageClass", "name: disk",
                  "volumeBindingMode: WaitForFirstConsumer, provisioner: " + provisioner);
  }

  const std::string two_zones =
      node("a1", "zone: a") + node("a2", "zone: a") + node("b1", "zone: b");
  const std::string port = "ports: [{containerPort: 80, hostPort: 80}]";
  const std::string own_disk =
      "volumes: [{name: data, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: disk, "
      "accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}]";
};

TEST_F(Bounds, ASelectorNeedsOneNode) {
  EXPECT_TRUE(takes<cause::NoMatchingNode>(0, two_zones, web("nodeSelector: {zone: c}")));
  EXPECT_TRUE(takes_many(two_zones, web("nodeSelector: {zone: b}")));
}

TEST_F(Bounds, OnlyATaintThatStaysRulesOutANode) {
  EXPECT_TRUE(takes<cause::UntoleratedTaint>(0, node("a", "", taint("gpu")), web("")));
  EXPECT_TRUE(
      takes_many(node("a", "", taint("gpu")), web("tolerations: [{key: gpu, operator: Exists}]")));
  EXPECT_TRUE(takes_many(node("a", "", taint("node.kubernetes.io/not-ready")), web("")));
  EXPECT_TRUE(takes_many(node("a", "", "unschedulable: true"), web("")));
}

TEST_F(Bounds, EachNodeHoldsWholePodsAsIfItWereEmpty) {
  EXPECT_TRUE(takes<cause::TooLarge>(0, two_zones, web("", cpu("4001m"))));
  EXPECT_TRUE(takes<cause::TooLarge>(3, two_zones, web("", cpu("4"))));
  EXPECT_TRUE(takes<cause::TooLarge>(6, two_zones, web("", cpu("1500m"))));
  EXPECT_TRUE(
      takes<cause::TooLarge>(6, two_zones + pod_on("a1", "", cpu("4")), web("", cpu("1500m"))));
  EXPECT_TRUE(takes<cause::TooLarge>(110, node("a"), web("")));
}

TEST_F(Bounds, AHostPortTakesANodeUnlessItsHolderEnds) {
  EXPECT_TRUE(takes<cause::HostPortConflict>(3, two_zones, web("", port)));
  EXPECT_TRUE(takes<cause::HostPortConflict>(2, two_zones + pod_on("a1", "", port), web("", port)));
  EXPECT_TRUE(takes<cause::HostPortConflict>(
      3, two_zones + pod_on("a1", "restartPolicy: Never", port), web("", port)));
}

TEST_F(Bounds, AntiAffinityTakesOnePodToADomain) {
  EXPECT_TRUE(takes<cause::TooFewDomains>(2, two_zones, web(apart_by("zone"))));
  EXPECT_TRUE(takes<cause::TooFewDomains>(3, two_zones, web(apart_by("kubernetes.io/hostname"))));
  EXPECT_TRUE(takes_many(two_zones + node("unlabelled"), web(apart_by("zone"))));
}

TEST_F(Bounds, AStrangerRepelsFromItsWholeDomain) {
  const std::string shy = web("affinity: {" + required("podAntiAffinity", "db", "zone") + "}");
  EXPECT_TRUE(takes<cause::RepelledByPods>(0, two_zones + pod_on("a1") + pod_on("b1"), shy));
  EXPECT_TRUE(takes_many(two_zones + pod_on("a1") + pod_on("a2"), shy));
}

TEST_F(Bounds, AffinityNeedsATargetOrIsItsOwn) {
  const auto near = [](const std::string& app) {
    return web("affinity: {" + required("podAffinity", app, "zone") + "}", cpu("4"));
  };
  EXPECT_TRUE(takes<cause::NoAffinityTarget>(0, two_zones, near("db")));
  EXPECT_TRUE(takes<cause::TooLarge>(1, two_zones + pod_on("b1"), near("db")));
  EXPECT_TRUE(takes<cause::NoAffinityTarget>(2, two_zones, near("web")));
  EXPECT_TRUE(takes<cause::MissingTopologyKey>(0, node("unlabelled"), near("web")));
}

TEST_F(Bounds, ADomainThatStaysEmptyHoldsTheOthersToTheSkew) {
  const std::string cluster = two_zones + node("c1", "zone: c", taint("gpu"));
  EXPECT_TRUE(takes<cause::SpreadExceeded>(2, cluster, web(spread("maxSkew: 1"))));
  EXPECT_TRUE(takes<cause::SpreadExceeded>(6, cluster, web(spread("maxSkew: 3"))));
  EXPECT_TRUE(takes_many(cluster, web(spread("maxSkew: 1, nodeTaintsPolicy: Honor"))));
  // A node that is failing may be removed, and its domain with it.
  EXPECT_TRUE(takes_many(two_zones + node("c1", "zone: c", taint("node.kubernetes.io/not-ready")),
                         web(spread("maxSkew: 1"))));
}

TEST_F(Bounds, TooFewDomainsMakeTheMinimumZero) {
  EXPECT_TRUE(takes<cause::SpreadExceeded>(4, two_zones, web(spread("maxSkew: 2, minDomains: 3"))));
  EXPECT_TRUE(takes_many(two_zones, web(spread("maxSkew: 2, minDomains: 2"))));
}

TEST_F(Bounds, AReadWriteOncePodClaimTakesOnePod) {
  const auto claim = [&](const std::string& mode) {
    return two_zones + storage_class("disk.example.com") +
           object("v1", "PersistentVolumeClaim", "name: data",
                  "spec: {storageClassName: disk, accessModes: [" + mode + "]}");
  };
  const std::string mount = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]";
  EXPECT_TRUE(takes<cause::ClaimUnavailable>(0, two_zones, web(mount)));
  EXPECT_TRUE(takes<cause::ClaimUnavailable>(1, claim("ReadWriteOncePod"), web(mount)));
  EXPECT_TRUE(takes<cause::ClaimUnavailable>(0, claim("ReadWriteOncePod") + pod_on("a1", mount),
                                             web(mount)));
  EXPECT_TRUE(takes_many(claim("ReadWriteOnce"), web(mount)));
}

TEST_F(Bounds, EachPodNeedsAStaticVolumeOfItsOwn) {
  const auto volume = [](const std::string& name, const std::string& size) {
    return object("v1", "PersistentVolume", "name: " + name,
                  "spec: {storageClassName: disk, accessModes: [ReadWriteOnce], capacity: "
                  "{storage: " +
                      size + "}}, status: {phase: Available}");
  };
  const std::string volumes =
      two_zones + volume("one", "1Gi") + volume("two", "2Gi") + volume("small", "1Mi");
  EXPECT_TRUE(takes<cause::VolumeUnreachable>(
      2, volumes + storage_class("kubernetes.io/no-provisioner"), web(own_disk)));
  EXPECT_TRUE(takes_many(volumes + storage_class("disk.example.com"), web(own_disk)));
}

TEST_F(Bounds, ANodeAttachesOnlySoManyVolumes) {
  const auto limit_on = [&](const std::string& driver) {
    return node("a") + storage_class("disk.example.com") +
           object("storage.k8s.io/v1", "CSINode", "name: a",
                  "spec: {drivers: [{name: " + driver + ", allocatable: {count: 3}}]}");
  };
  EXPECT_TRUE(takes<cause::VolumeUnreachable>(3, limit_on("disk.example.com"), web(own_disk)));
  EXPECT_TRUE(takes_many(limit_on("file.example.com"), web(own_disk)));
}

TEST_F(Bounds, AQuotaCountsAsIfTheNamespaceWereEmpty) {
  const auto quota = [&](const std::string& more) {
    return two_zones + object("v1", "ResourceQuota", "name: q",
                              "spec: {hard: {requests.cpu: 1}, " + more +
                                  "}, status: {used: {requests.cpu: 1}}");
  };
  EXPECT_TRUE(takes<cause::QuotaExceeded>(5, quota(""), web("", cpu("200m"))));
  EXPECT_TRUE(takes_many(quota("scopes: [Terminating]"), web("", cpu("200m"))));
}

TEST_F(Bounds, APoolAddsNodesUpToItsLimits) {
  const auto pool = [](const std::string& limits) {
    return object("karpenter.sh/v1", "NodePool", "name: general",
                  "spec: {template: {spec: {requirements: []}}, limits: {" + limits + "}}");
  };
  EXPECT_TRUE(takes<cause::TooLarge>(3, node("a") + pool("cpu: 8"), web("", cpu("4"))));
  EXPECT_TRUE(takes_many(node("a") + pool(""), web("", cpu("4"))));
}

}  // namespace
}  // namespace schedlint::test
