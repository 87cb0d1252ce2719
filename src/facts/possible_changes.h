#pragma once

#include <deque>
#include <unordered_set>

#include "facts/facts.h"
#include "facts/open_labels.h"
#include "predict/outcome.h"

namespace schedlint::facts {

/// Pods that have no node yet, and may get one.
struct Arrival {
  PodPtr pod;
  const predict::PodSetOutcome* outcome = nullptr;  ///< Null if it is not from the files.
  int64_t count = kUnlimited;
  bool outdated = false;       ///< Made from an earlier template than the manifest's.
  bool unconstrained = false;  ///< It is not placed by rules that are modelled.
  bool is_exact =
      true;  ///< Otherwise `pod` is the most favourable of several, and may ask for more.
  OpenLabels open_labels;
};

/// Which pods may come and go in any run of one apply. It reads what the workloads want, never
/// where the prediction put their pods.
class PossibleChanges {
 public:
  PossibleChanges(const Facts& facts, const std::deque<predict::PodSetOutcome>& outcomes)
      : facts_(facts), outcomes_(outcomes) {}

  const Facts& facts() const { return facts_; }
  const predict::AppliedState& state() const { return facts_.state(); }
  const std::vector<Arrival>& arrivals() const;

  /// As `Facts::may_add`. A new DaemonSet beside the judged workload may also be a device plugin or
  /// a volume driver.
  bool may_add(Addition addition, const predict::PodSetOutcome& judged, Premises& premises) const;

  /// True only for a pod that does not end, that its owners keep, that this deploy leaves alone,
  /// and that cannot be evicted. `incoming` is the pod that is being judged.
  bool stays(Placement placement, const predict::PodSetOutcome& judged, const Pod& incoming,
             Premises& premises) const;
  /// By preemption, or because its node is failing or being removed.
  bool may_be_evicted(Placement placement, const Pod& incoming, Premises& premises) const;

  /// Every node that such a pod could ever be given.
  NodeSet reach(const NodeIndex& nodes, const Arrival& arrival) const;
  /// The same, for the successor of a pod that leaves.
  NodeSet reach(const NodeIndex& nodes, const Pod& leaving) const;

 private:
  struct Listed {
    std::vector<Arrival> arrivals;  ///< Those of the files.
    int32_t highest_arrival = 0;    ///< No pod that may arrive and preempt has a higher priority.
    std::unordered_set<const Pod*> leaving;
    std::vector<const predict::PodSetOutcome*> new_daemon_sets;
    const UnknownField* unknown_name = nullptr;  ///< Of a workload that may so replace any other.
  };

  /// Most runs have no failure, and never need it.
  const Listed& listed() const;
  void add(const predict::PodSetOutcome& outcome, Listed& listed) const;

  bool may_be_preempted(Placement placement) const;
  int32_t highest_displaced() const;
  bool may_overfill(NodeId node) const;

  const Facts& facts_;
  const std::deque<predict::PodSetOutcome>& outcomes_;
  mutable std::optional<Listed> listed_;
  mutable std::optional<std::vector<Arrival>> arrivals_;
  mutable std::optional<int32_t> highest_displaced_;
};

}  // namespace schedlint::facts
