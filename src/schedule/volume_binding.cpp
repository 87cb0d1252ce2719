// Mirrors pkg/scheduler/framework/plugins/volumebinding/volume_binding.go and binder.go.

#include <cmath>
#include <map>

#include "model/text.h"
#include "model/well_known.h"
#include "schedule/plugins.h"
#include "schedule/score.h"
#include "schedule/volumes.h"

namespace schedlint::schedule {
namespace {

/// Whether the snapshot shows all that an unbound claim could be bound by.
bool is_decidable(const ClusterOverlay& overlay, const Claim& claim) {
  const auto* storage_class = overlay.objects().find<StorageClass>(claim.class_name());
  if (storage_class != nullptr && storage_class->provisions()) return true;
  const bool shows_class = storage_class != nullptr || claim.spec.storage_class == "" ||
                           overlay.shows(Kind::StorageClass);
  return overlay.shows(Kind::PersistentVolume) && shows_class;
}

/// A claim that is bound once the node is chosen.
struct WaitingClaim {
  const Claim* claim;
  std::vector<std::pair<const Volume*, NodeSet>> volumes;
  NodeSet provisioning;
  NodeSet with_capacity;
};

class VolumeBinding final : public Filter {
 public:
  VolumeBinding(const ClusterOverlay& overlay, const Pod& pod)
      : nodes_(overlay.nodes()),
        has_old_words_(!overlay.has(Feature::VolumeAffinityMessage)),
        reaching_(nodes_.all()) {
    for (const PodVolume& used : pod.volumes) {
      const Claim* claim = claim_of(overlay.objects(), pod, used);
      if (claim != nullptr && claim->bound) add_bound(overlay, *claim);
      if (claim != nullptr && !claim->bound) add_waiting(overlay, *claim);
    }
    std::ranges::stable_sort(waiting_, {}, [](auto& one) { return one.claim->spec.size; });
  }

  bool passes(NodeId node) const override {
    return !lost_volume_ && reaching_.contains(node) && match(node).reason.empty();
  }

  void narrow_for_good(NodeSet& nodes) const override { nodes &= reaching_; }

  Rejection rejection(NodeId node) const override {
    Rejection rejection;
    if (!reaching_.contains(node)) {
      rejection.reasons.emplace_back(has_old_words_
                                         ? "node(s) had volume node affinity conflict"
                                         : "node(s) didn't match PersistentVolume's node affinity");
    }
    if (const Match found = match(node); !found.reason.empty()) {
      rejection.reasons.emplace_back(found.reason);
    }
    if (lost_volume_) {
      rejection.reasons.emplace_back(
          "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)");
    }
    return rejection;
  }

  struct Match {
    std::vector<const Volume*> volumes;  ///< For each waiting claim; null to provision one.
    std::string_view reason;
  };

  Match match(NodeId node) const {
    constexpr std::string_view kNone = "node(s) didn't find available persistent volumes to bind";
    Match found;
    for (const WaitingClaim& waiting : waiting_) {
      const Symbol& selected = waiting.claim->selected_node;
      if (!selected.empty() && selected != nodes_.name(node)) return {.reason = kNone};
      const auto free = std::ranges::find_if(waiting.volumes, [&](const auto& one) {
        return one.second.contains(node) && !contains(found.volumes, one.first);
      });
      found.volumes.push_back(free != waiting.volumes.end() ? free->first : nullptr);
      if (free != waiting.volumes.end()) continue;
      if (!waiting.provisioning.contains(node)) return {.reason = kNone};
      if (!waiting.with_capacity.contains(node)) {
        return {.reason = "node(s) did not have enough free storage"};
      }
    }
    return found;
  }

  const std::vector<WaitingClaim>& waiting() const { return waiting_; }

 private:
  void add_bound(const ClusterOverlay& overlay, const Claim& claim) {
    if (const auto* volume = overlay.objects().find<Volume>(claim.spec.volume_name)) {
      reaching_ &= nodes_reaching(nodes_, *volume);
    } else {
      lost_volume_ |= overlay.shows(Kind::PersistentVolume);
    }
  }

  void add_waiting(const ClusterOverlay& overlay, const Claim& claim) {
    if (!waits_for_consumer(overlay.objects(), claim) || !is_decidable(overlay, claim)) return;
    if (std::ranges::find(waiting_, &claim, &WaitingClaim::claim) != waiting_.end()) return;
    WaitingClaim waiting{.claim = &claim,
                         .provisioning = nodes_provisioning(overlay, claim, false),
                         .with_capacity = nodes_provisioning(overlay, claim, true)};
    if (claim.selected_node.empty()) {
      for (const Volume* volume : volumes_for(overlay.objects(), claim)) {
        waiting.volumes.emplace_back(volume, nodes_reaching(nodes_, *volume));
      }
    }
    waiting_.push_back(std::move(waiting));
  }

  const NodeIndex& nodes_;
  bool has_old_words_;
  NodeSet reaching_;
  bool lost_volume_ = false;
  std::vector<WaitingClaim> waiting_;
};

std::string claim_refusal(const ClusterOverlay& overlay, const Pod& pod) {
  bool unbound = false;
  for (const PodVolume& used : pod.volumes) {
    const Claim* claim = claim_of(overlay.objects(), pod, used);
    if (claim == nullptr) continue;
    if (claim->lost) {
      return fmt::format(
          R"(persistentvolumeclaim "{}" bound to non-existent persistentvolume "{}")",
          claim->meta.name, claim->spec.volume_name);
    }
    if (claim->meta.deleting) {
      return fmt::format("persistentvolumeclaim \"{}\" is being deleted", claim->meta.name);
    }
    unbound |= !claim->bound && !waits_for_consumer(overlay.objects(), *claim) &&
               is_decidable(overlay, *claim);
  }
  return unbound ? "pod has unbound immediate PersistentVolumeClaims" : "";
}

/// A disk is made in its node's zone, or on the node itself. Shared storage has no such place.
void pin_to(const Node& node, Volume& volume) {
  if (volume.modes.write_many || volume.modes.read_many) return;
  const Symbol& key = node.meta.labels.contains(known::kZone) ? known::kZone : known::kHostname;
  if (const Symbol* value = node.meta.labels.find(key)) {
    volume.node_terms = {{.expressions = {{key, Operator::In, {*value}}}}};
  }
}

/// What the claim's driver reports for the node; 0 if it reports nothing.
Quantity capacity_for(const ClusterOverlay& overlay, const Claim& claim, NodeId node) {
  for (const StorageCapacity* one : overlay.objects().list<StorageCapacity>()) {
    if (one->storage_class == claim.class_name() && one->largest_volume >= claim.spec.size &&
        one->nodes && one->nodes->matches(overlay.nodes()[node].meta.labels))
      return one->largest_volume;
  }
  return {};
}

Prepared prepare_volume_binding(const ClusterOverlay& overlay, const Pod& pod) {
  if (pod.volumes.empty()) return {};
  std::string refusal = claim_refusal(overlay, pod);
  if (!refusal.empty()) return {.refusal = std::move(refusal)};
  return {std::make_unique<VolumeBinding>(overlay, pod)};
}

Cause explain_volume_binding(const ClusterOverlay& overlay, const Pod& pod,
                             const NodeSet& /*nodes*/) {
  return cause::VolumeUnreachable{first_volume(overlay.objects(), pod, [](const Claim* claim) {
    return claim != nullptr && !claim->bound;
  })};
}

/// Binds the pod's waiting claims on its node, making volumes as a provisioner would.
void bind_volumes(ClusterOverlay& overlay, Placement placement) {
  const Pod& pod = *placement.pod;
  const NodeId node = placement.node;
  if (pod.volumes.empty()) return;
  const VolumeBinding binding(overlay, pod);
  const std::vector<const Volume*> chosen = binding.match(node).volumes;
  for (size_t at = 0; at < chosen.size(); ++at) {
    const Claim& claim = *binding.waiting()[at].claim;
    if (chosen[at] != nullptr) {
      bind(overlay.edit_objects(), claim, *chosen[at]);
      continue;
    }
    Volume made =
        provisioned_volume(claim, *overlay.objects().find<StorageClass>(claim.class_name()));
    pin_to(overlay.nodes()[node], made);
    bind(overlay.edit_objects(), claim, std::move(made));
  }
}

}  // namespace

// The emptier the volumes, or else the storage that they would be made in, the better.
Scores score_volume_binding(const ClusterOverlay& overlay, const Pod& pod,
                            const Feasible& feasible) {
  if (pod.volumes.empty()) return {};
  const VolumeBinding binding(overlay, pod);
  Scores scores;
  for (const NodeId node : binding.waiting().empty() ? std::vector<NodeId>() : feasible.ids) {
    const std::vector<const Volume*> chosen = binding.match(node).volumes;
    const bool has_volumes = std::ranges::count(chosen, nullptr) < std::ssize(chosen);
    std::map<std::string, std::pair<Quantity, Quantity>> asked_and_offered;
    for (size_t at = 0; at < chosen.size(); ++at) {
      const Claim& claim = *binding.waiting()[at].claim;
      const Quantity size = has_volumes ? (chosen[at] != nullptr ? chosen[at]->size : Quantity())
                                        : capacity_for(overlay, claim, node);
      if (!size.is_positive()) continue;
      auto& [asked, offered] = asked_and_offered[claim.class_name()];
      asked += claim.spec.size;
      offered = has_volumes ? offered + size : size;
    }
    double sum = 0;
    for (const auto& [name, amounts] : asked_and_offered) {
      if (amounts.first <= amounts.second)
        sum += static_cast<double>(kBestScore - (amounts.first * kBestScore).holds(amounts.second));
    }
    scores.push_back(
        std::llround(sum / static_cast<double>(std::max<size_t>(asked_and_offered.size(), 1))));
  }
  return scores;
}

const Plugin kVolumeBinding{.prepare = prepare_volume_binding,
                            .explain = explain_volume_binding,
                            .blame_rank = 31,
                            .reserve = bind_volumes};

}  // namespace schedlint::schedule
