#pragma once

#include <map>

#include "cluster/cluster.h"
#include "model/collections.h"

/// How live workloads fare, by what the snapshot shows. Nothing here is predicted.
namespace schedlint::predict {

/// Some pods that one thing keeps from serving.
struct Ailment {
  /// The one that says most about a workload comes first.
  enum class Sort : uint8_t {
    Refused,      ///< The API server does not let the controller make them.
    OnDeadNode,   ///< `reason` is the node.
    Unscheduled,  ///< They have no node.
    Failing,      ///< They have nodes, and something that is not scheduling's stops them.
    Rejected,     ///< Their kubelets have turned them away.
    Gated,
    Ended,  ///< They failed after they had started.
    Starting,
    Unready,
    Terminating,
    Unseen,   ///< Its status counts too few, and the snapshot does not show the pods.
    NotMade,  ///< Nothing says why.
    Stalled,  ///< Its rollout has passed its deadline.
  };

  Sort sort;
  std::string reason;  ///< In the cluster's own words. It may be empty.
  Symbol container;
  Symbol last_exit;
  std::vector<const Pod*> pods;
};

struct Health {
  const Meta* object = nullptr;
  int64_t wanted = 0;
  std::optional<int64_t> ready;   ///< Unset where the snapshot does not show pods.
  std::vector<Ailment> ailments;  ///< In the order of their sorts. Empty if it is well.
  std::vector<const Pod*> resizing;
  bool is_just_starting = false;  ///< Only new pods are missing, and no service is out for that.
  bool follows_nodes = false;     ///< It is a DaemonSet, or the pod of one.

  bool is_well() const { return ailments.empty() && resizing.empty(); }
  bool is_chiefly(Ailment::Sort sort) const {
    return !ailments.empty() && ailments.front().sort == sort;
  }
  bool is_beyond_scheduling() const {
    return is_chiefly(Ailment::Sort::Failing) || is_chiefly(Ailment::Sort::Unready);
  }
};

/// Whether its node is unreachable, or is not ready and has taken the pod down with it.
bool is_on_dead_node(const Cluster& cluster, const Pod& pod);

/// The pods and the Events of one namespace, sorted out once.
class HealthSurvey {
 public:
  /// With a `name_prefix`, only for the workloads whose names start so.
  HealthSurvey(const Cluster& cluster, const Symbol& ns, std::string_view name_prefix = {});

  /// `daemon_count` is read only for a DaemonSet, whose count follows from the nodes.
  Health of(const Workload& live, int64_t daemon_count) const;
  Health of(const Pod& pod) const;
  /// The pods whose controller the snapshot does not show.
  const std::vector<const Pod*>& lone_pods() const { return at_or_empty(pods_, nullptr); }

 private:
  const Event* latest_event(std::string_view kind, std::string_view name) const;
  std::optional<Ailment> ailment_of(const Pod& pod) const;
  Health of_cron_job(const Workload& live) const;
  Health of_pods(const Meta& object, int64_t wanted, const std::vector<const Pod*>& pods) const;

  const Cluster& cluster_;
  std::map<const Workload*, std::vector<const Pod*>> pods_;
  std::map<std::pair<std::string_view, std::string_view>, const Event*> events_;
};

}  // namespace schedlint::predict
