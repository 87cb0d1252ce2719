#include "facts/owners.h"

#include "predict/apply/owners.h"
#include "predict/controllers/controller.h"

namespace schedlint::facts {
namespace {

/// A pod, its ReplicaSet and its Deployment. The limit also ends a loop of owners.
constexpr int kLongestChain = 3;

/// Whether `owner` may be rolling away from the pod's revision.
bool is_superseded(const Pod& pod, const Workload& owner, Premises& premises) {
  const PodSet& set = owner.pod_set();
  const Symbol* revision = pod.meta.labels.find(set.traits().revision_label);
  if (set.strategy.type != Update::Rolling || set.traits().revision_label.empty()) return false;
  const Symbol latest = predict::latest_revision(owner);
  if (!latest.empty()) return revision == nullptr || *revision != latest;
  return revision != nullptr &&
         premises.allows(Doubt::NotInSnapshot, "the latest revision of " + owner.meta.title());
}

/// Whether a Deployment is about to shrink one of its ReplicaSets.
bool is_about_to_shrink(const Workload& replica_set, const Workload& deployment) {
  const PodSet& has = replica_set.pod_set();
  const PodSet& wants = deployment.pod_set();
  return replica_set.status.revision < deployment.status.revision ||
         has.replicas > wants.replicas ||
         (has.template_digests != wants.template_digests && !wants.paused);
}

}  // namespace

bool Owners::keep(Placement placement, Premises& premises) const {
  const Pod& pod = *placement.pod;
  const Workload* child = nullptr;
  const Meta* meta = &pod.meta;
  for (int depth = 0; depth < kLongestChain; ++depth) {
    // A static pod's owner is its node.
    if (meta->owner.empty() || meta->owner.is(Kind::Node)) return true;
    const std::optional<Kind> kind = kind_named(meta->owner.kind.view());
    if (!kind || !is_workload(*kind))
      return !premises.allows(Doubt::Operator, meta->owner.kind.str());
    if (shape_of(*kind)->traits.runs_to_completion || kind == Kind::Pod) return false;

    const Lookup<Workload> found = facts_.find<Workload>(meta->ns, meta->owner.name.view(), *kind);
    if (found.is_unknown()) return !premises.allows(facts_.unseen(*kind, meta->ns));
    // The ReplicaSet is retired, or the garbage collector is on its way.
    if (!found.exists()) return false;
    const Workload& owner = *found.object;
    if (owner.meta.deleting ||
        (child != nullptr ? is_about_to_shrink(*child, owner)
                          : is_superseded(pod, owner, premises) || is_surplus(placement, owner)))
      return false;
    const PodAutoscaler* autoscaler = facts_.state().autoscaler_of(owner.meta);
    if (autoscaler != nullptr && autoscaler->min_replicas < owner.pod_set().replicas &&
        premises.allows(Doubt::Autoscaled, autoscaler->meta.name))
      return false;
    if (facts_.may_rescale(owner.meta, premises)) return false;
    child = &owner;
    meta = &owner.meta;
  }
  return false;
}

/// Whether `owner` has more pods than it wants, and this one may be among those that go.
bool Owners::is_surplus(Placement placement, const Workload& owner) const {
  const Cluster& cluster = facts_.state().cluster();
  const PodSet& set = owner.pod_set();
  if (set.traits().one_per_node)
    return !predict::daemon_selected_nodes(cluster.nodes(), set.pod).contains(placement.node);
  if (set.traits().has_ordinals) {
    const int64_t ordinal = predict::ordinal_of(owner.meta, *placement.pod).value_or(-1);
    return ordinal < set.first_ordinal || ordinal >= set.first_ordinal + set.replicas;
  }
  const auto [count, is_new] = pod_counts_.try_emplace(&owner);
  if (is_new) {
    count->second = std::ranges::count_if(
        cluster.pods_selected_by(set.selector, owner.meta.ns), [&](const Pod* other) {
          return !other->meta.deleting && other->meta.owner == placement.pod->meta.owner;
        });
  }
  return count->second > set.replicas;
}

bool Owners::share_a_deploy(const Pod& pod, const Workload& ours) const {
  const Workload* top = predict::controller_of(facts_.state().cluster(), pod);
  const Symbol marked = top != nullptr ? top->meta.release : Symbol();
  Symbol theirs = marked.empty() ? release_in(pod.meta.labels) : marked;
  if (theirs.empty() && top != nullptr) theirs = release_in(top->meta.labels);
  if (!theirs.empty() &&
      theirs == (ours.meta.release.empty() ? release_in(ours.meta.labels) : ours.meta.release))
    return true;
  // A plain `kubectl apply` names no release, and may span namespaces.
  return marked.empty() && ours.meta.release.empty() && top != nullptr && top->last_applied &&
         ours.last_applied;
}

}  // namespace schedlint::facts
