#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>
#include "model/object_id.h"
#include "model/resources.h"

/// What can be said of a workload beyond its verdict. Each is worked out only when asked for.
namespace schedlint {

/// How many more pods of one pod set would get nodes.
struct Headroom {
  struct Count {
    int64_t pods = 0;
    std::string limit;  ///< What runs out. Empty if the counting stopped first.
  };
  std::string pod_set;
  Count now;
  std::optional<Count> by_preempting;  ///< Set if that places more.
  std::optional<Count> with_pools;     ///< Set if a pool is known.
};

/// What a workload takes from the cluster, and what protects it.
struct Standing {
  int64_t replicas = 0;
  Resources pod_requests;       ///< The most that one of its pods has.
  Resources requests;           ///< Of all its pods.
  std::set<std::string> pools;  ///< Those that it selects and tolerates.
  std::string selection;        ///< What it asks of a node's labels.
  int64_t nodes_added = 0;      ///< By autoscalers, for its pods.
  int32_t priority = 0;
  std::set<std::string> guarantees;

  /// Adds another pod set of the same workload.
  void include(const Standing& other);
  bool operator==(const Standing&) const = default;
};

/// A workload whose standing differs from that at the base.
struct WorkloadChange {
  ObjectId workload;
  std::string target;
  std::optional<Standing> before;  ///< Unset for a new workload.
  std::optional<Standing> after;   ///< Unset for a deleted one.

  std::vector<std::string> lost_guarantees() const;
};

/// One pod of the cluster, as it is now.
struct PodStatus {
  /// A pod that has what this one needs.
  struct Holder {
    std::string pod;
    std::string workload;
    std::string node;
    std::string what;
  };
  std::string name;
  std::string node;  ///< Empty while it is Pending.
  std::string state;
  std::vector<Holder> holders;       ///< The fewest that would have to move.
  std::vector<std::string> changes;  ///< Each would place it. The smallest is first.
};

/// One node of the cluster, as it is now.
struct NodeStatus {
  struct Tenant {
    std::string pod;
    std::string workload;
    std::string state;
    Resources requests;
  };

  std::string name;
  std::string state;
  std::vector<std::string> taints;
  Resources allocatable;
  Resources requested;
  std::vector<Tenant> pods;
};

/// What every node makes of one pod.
struct NodeMap {
  struct Node {
    std::string name;
    std::string zone;
    std::string pool;
  };
  struct Cell {
    uint8_t reason = 0;
    bool runs_here = false;  ///< The node has a pod of the workload.
  };
  static constexpr size_t kMostReasons = 26;

  std::shared_ptr<const std::vector<Node>> nodes;
  std::vector<Cell> cells;           ///< One for each node.
  std::vector<std::string> reasons;  ///< The first is empty, for nodes that take the pod.
  bool is_of_stuck_pod = false;      ///< Otherwise it is of one more pod.
};

}  // namespace schedlint
