#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <set>

#include <map>
#include "engine/engine.h"
#include "facts/possible_changes.h"
#include "model/text.h"
#include "predict/prediction.h"
#include "prove/prover.h"
#include "read/snapshot.h"
#include "report/report.h"
#include "schedule/scheduler.h"
#include "tests/support/plain_scheduler.h"
#include "tests/support/support.h"
#include "webhook/cache.h"

namespace schedlint::test {
namespace {

class Property : public testing::Test {
 protected:
  /// The environment's own `RC_PARAMS` wins, for a longer run or another seed.
  Property() { setenv("RC_PARAMS", "seed=1 max_success=200", 0); }

  static int below(size_t limit) {
    return *rc::gen::resize(100, rc::gen::inRange(0, static_cast<int>(limit)));
  }
  static bool one_in(size_t many) { return below(many) == 1; }
  static std::string one_of(const std::vector<std::string>& words) {
    return words.at(static_cast<size_t>(below(words.size())));
  }

  static plain::Node any_node(int number) {
    return {fmt::format("node-{}", number), one_of({"a", "b", "b", "c", ""}), one_of({"p", "q"}),
            one_in(4)};
  }

  static plain::Pod any_pod(const std::string& app) {
    const auto term = [&] {
      return plain::Term{one_of({app, app, "web", "api", "old"}), one_in(2)};
    };
    plain::Pod pod{app, below(3), one_of({"", "", "", "p", "q"}), one_in(3), one_in(6)};
    if (one_in(4)) pod.near = term();
    if (one_in(3)) pod.apart = term();
    if (one_in(3)) pod.spread = plain::Spread{one_in(2), 1 + below(2), one_in(2)};
    return pod;
  }

  static plain::Cluster any_cluster() {
    plain::Cluster cluster;
    for (int count = 1 + below(4); count > 0; --count) cluster.nodes.push_back(any_node(count));
    for (int count = below(4); count > 0; --count)
      cluster.pods.push_back({any_pod("old"), static_cast<size_t>(below(cluster.nodes.size()))});
    return cluster;
  }

  static std::vector<plain::Deployment> any_release() {
    return {{any_pod("web"), 1 + below(3)}, {any_pod("api"), 1 + below(3)}};
  }

  /// Gives `web` running pods of an earlier template, if those have room.
  static void add_old_revision(plain::Cluster& cluster, plain::Deployment& web) {
    web.max_surge = below(2);
    web.max_unavailable = web.max_surge == 0 || one_in(3) ? 1 : 0;
    plain::Pod old = one_in(3) ? any_pod("web") : web.pod;
    if (old.storage == plain::Storage::LocalDisk) old.storage = plain::Storage::None;
    plain::Cluster with = cluster;
    for (int replica = 0; replica < web.replicas; ++replica) {
      std::vector<size_t> open;
      for (size_t node = 0; node < with.nodes.size(); ++node) {
        if (with.admits(old, node)) open.push_back(node);
      }
      if (open.empty()) return;
      with.pods.push_back({old, open[static_cast<size_t>(below(open.size()))], true});
    }
    cluster = with;
  }

  static void add_priorities(plain::Cluster& cluster, std::vector<plain::Deployment>& deploy) {
    for (plain::Placed& placed : cluster.pods) placed.pod.priority = below(3);
    for (plain::Deployment& one : deploy) one.pod.priority = below(3);
  }

  static void add_volumes(plain::Cluster& cluster, std::vector<plain::Deployment>& deploy) {
    for (plain::Node& node : cluster.nodes) node.free_disks = below(3);
    if (!cluster.pods.empty() && one_in(3)) cluster.pods[0].pod.storage = plain::Storage::OnePod;
    for (plain::Deployment& one : deploy) one.pod.storage = static_cast<plain::Storage>(below(4));
  }

  struct ProofCounts {
    int of_rollouts = 0;
    int of_other_pods = 0;
    int of_volumes = 0;
  };

  /// Searches every run of each workload that has a proof. The engine would look for one only if
  /// its predicted run failed, which hides most false bounds, so the prover is asked directly.
  template <typename Vary>
  static ProofCounts proofs_that_hold(const Vary& vary) {
    ProofCounts proofs;
    EXPECT_TRUE(rc::check([&] {
      plain::Cluster cluster = any_cluster();
      std::vector<plain::Deployment> deploy = any_release();
      vary(cluster, deploy);
      const std::string snapshot = surroundings_of(cluster) + to_yaml(cluster);
      const std::string manifests = to_yaml(deploy[0]) + to_yaml(deploy[1]);
      RC_LOG() << snapshot << manifests;
      const Cluster base = indexed(snapshot);
      const Parsed parsed = parse(manifests);
      const ClusterSettings none;
      const predict::AppliedState state(base, parsed.deploy, none);
      const predict::Prediction run = predict::predict(state, state.manifests(), false);
      const facts::Facts facts(state);
      const facts::PossibleChanges changes(facts, run.outcomes);
      for (size_t at = 0; at < deploy.size(); ++at) {
        const predict::PodSetOutcome& outcome = run.outcomes.at(at);
        const auto failure = prove::diagnose(facts::PodSetFacts(changes, outcome), outcome.sample);
        if (!failure || !failure->proved()) continue;
        RC_ASSERT_FALSE(can_complete(cluster, deploy, at));
        const Cause& why = failure->obstacle.cause;
        proofs.of_rollouts += failure->rollout ? 1 : 0;
        proofs.of_other_pods +=
            is_any_of<cause::RepelledByPods, cause::HostPortConflict>(why) ? 1 : 0;
        proofs.of_volumes +=
            is_any_of<cause::VolumeUnreachable, cause::ClaimUnavailable>(why) ? 1 : 0;
      }
    }));
    return proofs;
  }

  static Cluster indexed(const std::string& snapshot) {
    Cluster cluster;
    RC_ASSERT(!read::read_snapshot({"cluster", snapshot}, cluster));
    return cluster;
  }
};

TEST_F(Property, NoPlacementContradictsAProof) {
  int proofs = 0;
  EXPECT_TRUE(rc::check([&] {
    const plain::Cluster cluster = any_cluster();
    const std::vector<plain::Deployment> deploy = any_release();
    const std::string manifests = to_yaml(deploy[0]) + to_yaml(deploy[1]);
    RC_LOG() << to_yaml(cluster) << manifests;
    const Assessment assessment = assess(to_yaml(cluster), manifests);
    for (size_t at = 0; at < deploy.size(); ++at) {
      const WorkloadAssessment& workload = assessment.workloads.at(at);
      proofs += workload.proven ? 1 : 0;
      if (workload.proven || workload.verdict == Verdict::Fits)
        RC_ASSERT(can_complete(cluster, deploy, at) != workload.proven);
    }
  }));
  EXPECT_GT(proofs, 50);
}

TEST_F(Property, NoRolloutContradictsAProof) {
  const auto roll = [](auto& cluster, auto& deploy) { add_old_revision(cluster, deploy[0]); };
  EXPECT_GT(proofs_that_hold(roll).of_rollouts, 3);
}

TEST_F(Property, NoPreemptionContradictsAProof) {
  EXPECT_GT(proofs_that_hold(add_priorities).of_other_pods, 3);
}

TEST_F(Property, NoBindingOfVolumesContradictsAProof) {
  EXPECT_GT(proofs_that_hold(add_volumes).of_volumes, 3);
}

TEST_F(Property, NoMixOfThoseContradictsAProof) {
  proofs_that_hold([](auto& cluster, auto& deploy) {
    add_priorities(cluster, deploy);
    add_volumes(cluster, deploy);
    add_old_revision(cluster, deploy[0]);
  });
}

// Pod after pod on one trial, so that what a cycle keeps for the next is tried too.
TEST_F(Property, TheIndexedEngineEqualsThePlainOne) {
  EXPECT_TRUE(rc::check([] {
    plain::Cluster cluster = any_cluster();
    const std::vector<plain::Deployment> deploy = any_release();
    const Cluster base = indexed(to_yaml(cluster));
    const Parsed parsed = parse(to_yaml(deploy[0]) + to_yaml(deploy[1]));
    const ClusterSettings none;
    const predict::AppliedState state(base, parsed.deploy, none);
    ClusterOverlay overlay = state.start();
    schedule::NodeSearch search;
    for (int turn = 0; turn < 6; ++turn) {
      const auto which = static_cast<size_t>(below(2));
      const PodPtr pod =
          predict::initial_outcome(state, parsed.deploy.manifests[which], 0).sample.pod;
      const NodeOpinion* best = nullptr;
      const std::vector<NodeOpinion> opinions = schedule::survey_nodes(overlay, *pod);
      const auto place_of = [&](const std::string& name) {
        return static_cast<size_t>(std::ranges::find(cluster.nodes, name, &plain::Node::name) -
                                   cluster.nodes.begin());
      };
      const NodeSet feasible = schedule::Filters(overlay, *pod).feasible();
      for (const NodeOpinion& opinion : opinions) {
        RC_ASSERT(opinion.feasible() == cluster.admits(deploy[which].pod, place_of(opinion.name)));
        RC_ASSERT(opinion.feasible() ==
                  feasible.contains(base.nodes().find(Symbol(opinion.name)).value()));
        if (opinion.feasible() && (best == nullptr || opinion.total() > best->total()))
          best = &opinion;
      }
      const std::optional<schedule::Choice> choice = schedule::choose_node(overlay, *pod, search);
      RC_ASSERT((choice ? base.nodes().name(choice->node).str() : "") ==
                (best != nullptr ? best->name : ""));
      if (best == nullptr) continue;
      overlay.place(pod, choice->node);
      cluster.pods.push_back({deploy[which].pod, place_of(best->name)});
    }
  }));
}

TEST_F(Property, ACacheFedByEventsEqualsOneBuiltFromScratch) {
  EXPECT_TRUE(rc::check([] {
    const plain::Cluster names{{any_node(0), any_node(1), any_node(2)}};
    webhook::Cache cache({}, [] { return std::chrono::hours(0); });
    std::map<std::string, std::string> live;
    for (int events = 1 + below(25); events > 0; --events) {
      const int number = below(3);
      const bool is_pod = !one_in(2);
      const std::string name = fmt::format("{}-{}", is_pod ? "pod" : "node", number);
      if (one_in(4)) {
        live.erase(name);
        cache.deliver(
            kube::Removal{is_pod ? Kind::Pod : Kind::Node, Symbol(is_pod ? "default" : ""), name});
      } else if (is_pod) {
        live[name] =
            to_yaml(plain::Placed{any_pod(one_of({"old", "web"})), static_cast<size_t>(below(3))},
                    names, static_cast<size_t>(number));
        cache.deliver(
            std::make_shared<const Pod>(*indexed(live[name]).find_pod(Symbol("default"), name)));
      } else {
        live[name] = to_yaml(any_node(number));
        cache.deliver(share(indexed(live[name]).nodes()[0]));
      }
      if (events == 1 || one_in(2)) cache.publish();
    }
    std::string snapshot = header();
    for (const auto& [name, text] : live) snapshot += text;
    const Parsed parsed = parse(to_yaml(any_release()[0]));
    const auto explained = [&](Cluster cluster) {
      read::read_snapshot({"header", header()}, cluster);
      Assessment assessment = engine::assess(cluster, parsed.deploy, {}, {.explain = true});
      // Evidence may name its examples in another order.
      for (Finding& finding : assessment.findings) finding.notes.clear();
      return report::render_json({assessment}, true);
    };
    RC_ASSERT(explained(cache.current()->cluster) == explained(indexed(snapshot)));
  }));
}

TEST_F(Property, TheOrderOfNodesAndFilesChangesNoProvedFinding) {
  const auto proved = [](const plain::Cluster& cluster, const std::string& manifests) {
    std::set<std::string> found;
    for (const Finding& finding : assess(to_yaml(cluster), manifests).findings) {
      if (finding.severity() == Severity::Error)
        found.insert(finding.object.str() + " " + finding.rule);
    }
    return found;
  };
  EXPECT_TRUE(rc::check([&] {
    const plain::Cluster cluster = any_cluster();
    const std::vector<plain::Deployment> deploy = any_release();
    RC_LOG() << to_yaml(cluster) << to_yaml(deploy[0]) << to_yaml(deploy[1]);
    plain::Cluster turned = cluster;
    std::ranges::reverse(turned.nodes);
    for (plain::Placed& placed : turned.pods) placed.node = turned.nodes.size() - 1 - placed.node;
    // Ties go by name, so the names change places too.
    for (size_t at = 0; at < turned.nodes.size(); ++at)
      turned.nodes[at].name = cluster.nodes[at].name;
    RC_ASSERT(proved(cluster, to_yaml(deploy[0]) + to_yaml(deploy[1])) ==
              proved(turned, to_yaml(deploy[1]) + to_yaml(deploy[0])));
  }));
}

}  // namespace
}  // namespace schedlint::test
