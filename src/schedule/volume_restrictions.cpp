// Mirrors pkg/scheduler/framework/plugins/volumerestrictions/volume_restrictions.go.

#include "model/text.h"
#include "schedule/plugins.h"
#include "schedule/predicates.h"
#include "schedule/volumes.h"

namespace schedlint::schedule {
namespace {

class VolumeRestrictions final : public Filter {
 public:
  VolumeRestrictions(const ClusterOverlay& overlay, const Pod& pod,
                     std::vector<std::string> exclusive_claims, bool has_disks)
      : overlay_(overlay),
        pod_(pod),
        exclusive_(std::move(exclusive_claims)),
        has_disks_(has_disks) {
    for (const std::string& claim : exclusive_) {
      users_ += std::ssize(overlay.users_of_claim(pod.meta.ns, claim));
    }
  }

  bool passes(NodeId node) const override { return users_ == 0 && !disk_in_use(node); }

  Rejection rejection(NodeId node) const override {
    if (disk_in_use(node)) return {{"node(s) had no available disk"}, true};
    if (!overlay_.has(Feature::ReadWriteOncePodMessage))
      return {{"node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod "
               "access mode"},
              true};
    return {{"node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode "
             "already in-use by another pod"},
            true};
  }

  void account(Placement placement, int64_t change) override {
    if (placement.pod->meta.ns != pod_.meta.ns) return;
    for (const PodVolume& volume : placement.pod->volumes) {
      if (contains(exclusive_, volume.claim)) users_ += change;
    }
  }

 private:
  bool disk_in_use(NodeId node) const {
    return has_disks_ && std::ranges::any_of(overlay_.load(node).pods, [&](const Pod* other) {
             return disks_clash(pod_, *other);
           });
  }

  const ClusterOverlay& overlay_;
  const Pod& pod_;
  std::vector<std::string> exclusive_;
  bool has_disks_;
  int64_t users_ = 0;
};

Prepared prepare_volume_restrictions(const ClusterOverlay& overlay, const Pod& pod) {
  std::vector<std::string> exclusive;
  bool has_disks = false;
  for (const PodVolume& volume : pod.volumes) {
    has_disks |= !volume.disk.empty();
    if (volume.claim.empty() || volume.ephemeral) continue;
    const bool shows_claims = overlay.shows(Kind::PersistentVolumeClaim, pod.meta.ns);
    const Claim* claim = claim_of(overlay.objects(), pod, volume);
    if (claim == nullptr && !shows_claims) continue;
    if (claim == nullptr) {
      return {.refusal = fmt::format("persistentvolumeclaim \"{}\" not found", volume.claim)};
    }
    if (claim->spec.modes.once_pod) append_unique(exclusive, volume.claim);
  }
  if (exclusive.empty() && !has_disks) return {};
  return {std::make_unique<VolumeRestrictions>(overlay, pod, std::move(exclusive), has_disks)};
}

Cause explain_volume_restrictions(const ClusterOverlay& overlay, const Pod& pod,
                                  const NodeSet& /*nodes*/) {
  const size_t exclusive = first_volume(overlay.objects(), pod, [](const Claim* claim) {
    return claim != nullptr && claim->spec.modes.once_pod;
  });
  return cause::ClaimUnavailable{exclusive,
                                 overlay.users_of_claim(pod.meta.ns, pod.volumes[exclusive].claim)};
}

}  // namespace

bool disks_clash(const Pod& pod, const Pod& holder) {
  for (const PodVolume& wanted : pod.volumes) {
    for (const PodVolume& held : holder.volumes) {
      if (!wanted.disk.empty() && wanted.disk == held.disk &&
          !(wanted.shareable_disk && held.shareable_disk)) {
        return true;
      }
    }
  }
  return false;
}

const Plugin kVolumeRestrictions{.prepare = prepare_volume_restrictions,
                                 .explain = explain_volume_restrictions,
                                 .blame_rank = 30,
                                 .may_conflict = both_have_volumes};

}  // namespace schedlint::schedule
