// The part of a `Displacement` that plays the controllers and the scheduler's queue.
#include "model/collections.h"
#include "predict/apply/owners.h"
#include "predict/disruption/displacement.h"
#include "schedule/filters.h"

namespace schedlint::predict {

/// A pod that is itself a successor keeps the entry of the pod that it stands for.
Displacement::Displaced& Displacement::displace(Placement placement, Cause cause) {
  const Pod& pod = *placement.pod;
  simulated_.remove(placement);
  if (const auto earlier = by_successor_.find(&pod); earlier != by_successor_.end()) {
    if (earlier->second->was.pod->ready) evictions_.count(pod, -1);
    return *earlier->second;
  }
  if (pod.ready && !pod.meta.deleting && !pod.meta.owner.is(Kind::DaemonSet))
    evictions_.count(pod, -1);
  Displaced one{
      .was = placement,
      .cause = cause,
      .goes_with_node = pod.meta.deleting || pod.meta.owner.is(Kind::Node) ||
                        simulated_.overlay().is_new(pod) ||
                        (pod.meta.owner.is(Kind::DaemonSet) && cause != Cause::Preempted)};
  if (!one.goes_with_node) one.successor = successors_.of(pod);
  return displaced_.emplace_back(std::move(one));
}

void Displacement::enqueue(Displaced& one) {
  set_node(one, std::nullopt);
  if (!one.successor.pod) return;
  by_successor_[one.successor.pod.get()] = &one;
  queue_.push_back(&one);
}

/// Null unless the pod is one of a StatefulSet that makes its pods in order.
const Workload* Displacement::ordered_set_of(const Pod& pod) const {
  const Workload* set =
      pod.meta.owner.is(Kind::StatefulSet) ? controller_of(cluster_, pod) : nullptr;
  return set != nullptr && !set->pod_set().parallel ? set : nullptr;
}

void Displacement::set_node(Displaced& one, std::optional<NodeId> node) {
  one.node = node;
  const Workload* set = ordered_set_of(*one.was.pod);
  if (set == nullptr) return;
  const std::optional<int64_t> ordinal = ordinal_of(set->meta, *one.was.pod);
  if (node) {
    unplaced_ordinals_[set].erase(ordinal);
  } else {
    unplaced_ordinals_[set].insert(ordinal);
  }
}

bool Displacement::waits_its_turn(const Displaced& one) const {
  const auto found = unplaced_ordinals_.find(ordered_set_of(*one.was.pod));
  return found != unplaced_ordinals_.end() && !found->second.empty() &&
         *found->second.begin() < ordinal_of(found->first->meta, *one.was.pod);
}

bool Displacement::place(Displaced& one) {
  Successor& successor = one.successor;
  const PodPtr& pod = successor.pod;
  if (waits_its_turn(one)) return false;
  if (successor.applied != nullptr) {
    const std::optional<Refusal> refusal = simulated_.quota_refusal(*successor.applied, *pod);
    successor.refusal = refusal ? refusal->message : "";
    if (refusal) return false;
    simulated_.prepare_claims(*pod);
  }
  PodSetOutcome outcome;
  const std::optional<Placement> placed =
      spare_node_ && schedule::Filters(simulated_.overlay(), *pod).passes(*spare_node_)
          ? simulated_.place(outcome, pod, *spare_node_)
          : simulated_.bind(outcome, pod);
  out_of_steps_ |= outcome.out_of_steps;
  if (!placed) return false;
  set_node(one, placed->node);
  one.is_stuck = unreachable_.contains(placed->node);
  if (one.was.pod->ready) evictions_.count(*pod, 1);
  for (const schedule::Victim& victim : outcome.victims)
    enqueue(displace(victim.placement, Cause::Preempted));
  return true;
}

/// True if a pod got a node. Pools grow only for the pods that stay Pending.
bool Displacement::place_queued() {
  // The scheduler's queue, in which a set's pods come in order.
  std::ranges::stable_sort(queue_, {}, [](const Displaced* one) {
    const Pod& pod = *one->successor.pod;
    return std::tuple(-int64_t{pod.priority()}, pod.meta.ns.view(), pod.meta.name.size(),
                      std::string_view(pod.meta.name));
  });
  bool has_placed = false;
  for (const bool may_grow : {false, true}) {
    if (may_grow && state_.pools().empty()) break;
    simulated_.allow_growth(may_grow);
    for (bool moved = true; moved; has_placed |= moved) {
      moved = false;
      for (Displaced* one : std::exchange(queue_, {})) {
        if (place(*one)) {
          moved = true;
        } else {
          queue_.push_back(one);
        }
      }
    }
  }
  append(unplaced_, std::exchange(queue_, {}));
  return has_placed;
}

bool Displacement::retry_unplaced() {
  append(queue_, std::exchange(unplaced_, {}));
  return place_queued();
}

}  // namespace schedlint::predict
