#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "model/finding.h"
#include "model/insights.h"
#include "model/meta.h"
#include "model/node_change.h"
#include "model/not_checked.h"
#include "model/plan.h"

namespace schedlint {

enum class Verdict : uint8_t { Fits, Preempts, ScalesUp, Pending, Refused, Unknown };
enum class Decision : uint8_t { Accept, Warn, Reject };

inline std::string_view name_of(Verdict verdict) {
  return std::array{"fits", "preempts", "scales-up", "pending", "refused", "unknown"}.at(
      static_cast<size_t>(verdict));
}

inline std::string_view name_of(Decision decision) {
  return std::array{"accept", "warn", "reject"}.at(static_cast<size_t>(decision));
}

/// Any error rejects; otherwise any warning warns.
Decision decide(const std::vector<Finding>& findings);

/// The reason of every `unknown` verdict in a run with no snapshot.
inline constexpr std::string_view kNoNodesKnown = "no nodes are known";

/// What the scheduler makes of one pod on one node.
struct NodeOpinion {
  std::string name;
  std::vector<std::string> reasons;                          ///< Empty if the node is feasible.
  std::vector<std::pair<std::string_view, int64_t>> scores;  ///< Weighted, by plugin.

  bool feasible() const { return reasons.empty(); }
  int64_t total() const {
    int64_t sum = 0;
    for (const auto& score : scores) sum += score.second;
    return sum;
  }
};

struct WorkloadAssessment {
  Meta meta;
  std::string target;
  std::string release;  ///< As in `Finding`.
  std::string file;
  size_t line = 0;
  Verdict verdict = Verdict::Unknown;
  bool proven = false;
  Decision decision = Decision::Accept;
  int64_t replicas = 0;
  int64_t placed = 0;
  int64_t running = 0;  ///< Its pods that have a node in the snapshot.
  size_t manifest = 0;  ///< Its place in the release.
  std::string reason;   ///< Why it is `unknown` or `refused`.
  std::string scheduler_message;
  std::vector<std::string> victims;
  std::vector<std::string> pools;
  std::vector<NodeOpinion> nodes;  ///< Only where an explanation was asked for.
  std::vector<Headroom> headrooms;
  std::optional<PodStatus> pod;
  std::optional<NodeMap> map;
  std::string only_zone;  ///< That holds all its pods. Only where node maps were asked for.
  std::shared_ptr<const Standing> standing;  ///< Only where it was asked for.

  bool fails() const { return verdict == Verdict::Pending || verdict == Verdict::Refused; }
  /// How many of its pods get no node.
  int64_t unplaced() const { return fails() ? std::max<int64_t>(replicas - placed, 1) : 0; }
};

/// What each workload keeps when the nodes of one domain are lost, for each domain in turn.
struct Survival {
  struct Loss {
    int64_t untouched = 0;                 ///< Pods that never stop.
    int64_t left = 0;                      ///< Once the others have been placed again.
    NodeState state = NodeState::Deleted;  ///< The first in which so few are left.
  };
  struct Row {
    Meta workload;
    int64_t running = 0;
    std::map<std::string, Loss> losses;  ///< By domain, for those whose loss touches it.
  };

  std::string target;
  std::string key;
  std::vector<std::string> domains;
  std::vector<Row> rows;
};

/// The engine's whole answer.
struct Assessment {
  std::vector<WorkloadAssessment> workloads;
  std::vector<Finding> findings;
  std::vector<NotChecked> not_checked;
  std::vector<Survival> survivals;
  std::vector<Plan> plans;
  std::vector<PoolRoom> room;  ///< Only where node maps were asked for.
  std::vector<NodeStatus> explained_nodes;
  size_t node_count = 0;
  size_t no_worse = 0;  ///< Findings that a what-if leaves out.
  size_t waived = 0;
  std::vector<std::string> used_waivers;   ///< As `Finding::waiver` names them.
  std::vector<std::string> named_waivers;  ///< Those of the policy that name one of its objects.

  /// Adds all that another assessment has to say.
  void merge(Assessment other);
  /// Drops the workloads and findings of the objects that fail the test.
  void keep_objects(const std::function<bool(const ObjectId&)>& is_kept);
  /// Lowers each workload's decision to what its remaining findings call for.
  void decide_again();
};

}  // namespace schedlint
