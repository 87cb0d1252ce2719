#pragma once

#include <optional>

#include "predict/admission/quotas.h"
#include "predict/outcome.h"
#include "predict/pools/autoscaler.h"
#include "schedule/filters.h"

namespace schedlint::predict {

/// Pods that exist without a node, and are all like one.
struct PendingPods {
  PodPtr like;
  int64_t count = 0;

  /// Counts in `more` pods like one that got no node, unless it was refused.
  void add(const std::optional<AdmittedPod>& stuck, int64_t more) {
    if (!stuck || stuck->refusal) return;
    like = stuck->pod;
    count += more;
  }
};

/// The cluster during a predicted run: API server, scheduler and autoscaler. Copy it to
/// try something out.
class SimulatedCluster {
 public:
  explicit SimulatedCluster(const AppliedState& state);

  const AppliedState& state() const { return *state_; }
  ClusterOverlay& overlay() { return overlay_; }
  const ClusterOverlay& overlay() const { return overlay_; }
  Autoscaler& autoscaler() { return autoscaler_; }
  const Autoscaler& autoscaler() const { return autoscaler_; }
  /// An autoscaler acts only on pods that stay Pending, so it is let in last.
  void allow_growth(bool allowed) { may_grow_ = allowed; }

  /// The nodes that would take the pod now, without preemption.
  NodeSet open_nodes(const Pod& pod);
  bool has_open_node(const Pod& pod);
  /// Creates and schedules a pod. A refusal is noted on `admitted`.
  std::optional<Placement> launch(PodSetOutcome& outcome, AdmittedPod& admitted);
  /// Places a pod on a node that is known to take it, if its quotas allow.
  std::optional<Placement> launch_on(PodSetOutcome& outcome, AdmittedPod& admitted, NodeId node);
  /// Puts a pod on a node, with no check.
  Placement place(PodSetOutcome& outcome, const PodPtr& pod, NodeId node);
  /// Schedules a pod that exists already, on `outcome`'s account.
  std::optional<Placement> bind(PodSetOutcome& outcome, const PodPtr& pod);

  /// Why the quotas have no room for one more pod of this set, if they have none.
  std::optional<Refusal> quota_refusal(const AppliedPodSet& applied, const Pod& pod) {
    return quotas_.refusal(overlay_.objects(), applied, pod);
  }
  void remove(Placement placement);
  void remove(const OwnPod& own);
  /// Pending pods use quota. Gives those of them that the quotas had room for.
  PendingPods hold_quota(const AppliedPodSet& applied, const PendingPods& pods);
  void release_quota(const PendingPods& held);
  /// Makes a pod's claims. `launch` does that by itself.
  void prepare_claims(const Pod& pod);
  /// Runs `play` and then undoes it, in time that does not grow with the simulated cluster. No
  /// pool grows. Only for pods without volumes or devices: claims are not undone.
  void rehearse(const std::function<void()>& play);

 private:
  struct Step {
    Placement placement;
    bool added;
  };

  bool create(PodSetOutcome& outcome, AdmittedPod& admitted);
  std::optional<NodeId> find_node(PodSetOutcome& outcome, const PodPtr& pod);
  void let_waiting_pods_in(PodSetOutcome& outcome, const Pod& ours);
  std::optional<NodeId> ask_kubelet(PodSetOutcome& outcome, AdmittedPod& admitted);
  std::optional<Placement> start(PodSetOutcome& outcome, AdmittedPod& admitted, NodeId node);

  const AppliedState* state_;
  ClusterOverlay overlay_;
  schedule::NodeSearch search_;
  QuotaLedger quotas_;
  Autoscaler autoscaler_;
  NodeSet freed_;  ///< Nodes that have lost a pod since the waiting pods last had a look.
  bool may_grow_ = false;
  std::optional<std::vector<Step>> journal_;
};

}  // namespace schedlint::predict
