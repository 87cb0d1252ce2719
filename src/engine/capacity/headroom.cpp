#include "engine/capacity/capacity.h"

#include "model/collections.h"
#include "model/text.h"
#include "predict/attribution.h"
#include "predict/controllers/pod_factory.h"
#include "schedule/filters.h"

namespace schedlint::engine {
namespace {

// Past these the answer is "at least", which keeps the time from growing with the cluster.
constexpr int64_t kMostExtraPods = 2000;
constexpr size_t kMostExtraNodes = 100;

/// Copy it to go on in two ways.
class ScaleUp {
 public:
  ScaleUp(const predict::SimulatedCluster& start, const predict::PodSetOutcome& from)
      : simulated_(start),
        outcome_{.applied = from.applied, .sample = from.sample},
        factory_(start.state(), from.applied),
        first_index_(from.applied.set.first_ordinal + std::ssize(from.placed)),
        lacking_(from.wanted - std::ssize(from.placed)) {}

  Headroom::Count fill(bool preempts, bool grows) {
    simulated_.allow_growth(grows);
    outcome_.stuck.reset();
    while (!outcome_.stuck && count_ - lacking_ < kMostExtraPods &&
           simulated_.autoscaler().added() < kMostExtraNodes) {
      predict::AdmittedPod next = factory_.make(first_index_ + count_);
      if (!preempts && simulated_.overlay().has_pod_below(next.pod->priority()))
        next.pod = predict::without_preemption(*next.pod);
      if (simulated_.launch(outcome_, next)) {
        ++count_;
      } else {
        outcome_.stuck = std::move(next);
      }
    }
    return {std::max<int64_t>(count_ - lacking_, 0),
            outcome_.stuck && !outcome_.out_of_steps ? limit(grows) : ""};
  }

 private:
  /// In the scheduler's words, for the nodes that nothing more lasting had ruled out.
  std::string limit(bool grows) {
    const predict::AdmittedPod& stuck = *outcome_.stuck;
    if (stuck.refusal) return stuck.refusal->message;
    std::vector<std::string> limits =
        transformed(outcome_.pool_refusals, [&](const predict::PoolRefusal& refusal) {
          return fmt::format("pool {}: {}", quote(refusal.pool->meta.name), refusal.why);
        });
    if (grows && !limits.empty()) return join(limits, "; ");

    const NodeSet nodes = predict::attribute(simulated_, outcome_).obstacle.nodes;
    schedule::Filters filters(simulated_.overlay(), *stuck.pod);
    std::map<std::string, int64_t> counts;
    for (const NodeId node : nodes) {
      const schedule::Rejection rejection = filters.rejection(node).value_or(schedule::Rejection());
      for (const std::string& reason : rejection.reasons) ++counts[reason];
    }
    const auto commonest =
        std::ranges::max_element(counts, {}, [](const auto& one) { return one.second; });
    const std::string on_nodes =
        commonest == counts.end()
            ? "there is no node"
            : fmt::format("{} ({})", commonest->first, count_of(commonest->second, "node"));
    return on_nodes + (grows ? ", and no pool can add a node for it" : "");
  }

  predict::SimulatedCluster simulated_;
  predict::PodSetOutcome outcome_;
  predict::PodFactory factory_;
  int64_t first_index_;
  int64_t lacking_;  ///< Pods that it wants already, and that come first.
  int64_t count_ = 0;
};

}  // namespace

Headroom headroom_of(const predict::SimulatedCluster& end, const predict::PodSetOutcome& outcome) {
  ScaleUp now(end, outcome);
  Headroom headroom{outcome.applied.set.shape->name, now.fill(false, false)};
  if (headroom.now.limit.empty()) return headroom;
  if (end.overlay().has_pod_below(outcome.sample.pod->priority())) {
    if (Headroom::Count more = ScaleUp(now).fill(true, false); more.pods > headroom.now.pods)
      headroom.by_preempting = std::move(more);
  }
  if (!end.state().pools().empty()) headroom.with_pools = now.fill(false, true);
  return headroom;
}

}  // namespace schedlint::engine
