// Mirrors pkg/scheduler/framework/plugins/nodevolumelimits/csi.go.

#include "schedule/plugins.h"
#include "schedule/volumes.h"

namespace schedlint::schedule {
namespace {

class NodeVolumeLimits final : public Filter {
 public:
  NodeVolumeLimits(const ClusterOverlay& overlay, std::vector<Attachment> wanted)
      : overlay_(overlay), wanted_(std::move(wanted)) {}

  bool passes(NodeId node) const override {
    if (overlay_.load(node).volumes + std::ssize(wanted_) <= overlay_.spare_attachments(node))
      return true;
    const Symbol& name = overlay_.nodes().name(node);
    const auto* csi = overlay_.objects().find<CsiNode>(name.view());
    if (csi == nullptr || csi->attach_limits.empty()) return true;
    std::vector<Attachment> attached;
    // Their pods may be gone.
    for (const VolumeAttachment* one : overlay_.objects().attachments_on(name)) {
      if (const auto* volume = overlay_.objects().find<Volume>(one->volume))
        attached.push_back({volume->driver, volume->handle});
    }
    for (const Pod* pod : overlay_.load(node).pods) {
      append(attached, attachments_of(overlay_.objects(), *pod));
    }
    sort_unique(attached);
    SymbolMap<int64_t> added;
    for (const Attachment& one : wanted_) {
      if (!contains(attached, one)) ++added[one.driver];
    }
    return std::ranges::all_of(added, [&](const auto& more) {
      const int64_t* limit = csi->attach_limits.find(more.first);
      return limit == nullptr ||
             std::ranges::count(attached, more.first, &Attachment::driver) + more.second <= *limit;
    });
  }

  Rejection rejection(NodeId /*node*/) const override {
    return {{"node(s) exceed max volume count"}, true};
  }

 private:
  const ClusterOverlay& overlay_;
  std::vector<Attachment> wanted_;
};

Prepared prepare_node_volume_limits(const ClusterOverlay& overlay, const Pod& pod) {
  std::vector<Attachment> wanted = attachments_of(overlay.objects(), pod);
  if (wanted.empty()) return {};
  overlay.shows(Kind::CSINode);
  return {std::make_unique<NodeVolumeLimits>(overlay, std::move(wanted))};
}

Cause explain_node_volume_limits(const ClusterOverlay& /*overlay*/, const Pod& /*pod*/,
                                 const NodeSet& /*nodes*/) {
  return cause::VolumeUnreachable{.why = cause::VolumeUnreachable::Why::AttachLimit};
}

/// The volumes of a pod that has left are detached. Those that other pods use still count, through
/// these pods.
void detach_volumes(ClusterOverlay& overlay, Placement left) {
  std::vector<std::string> volumes;
  for (const PodVolume& used : left.pod->volumes) {
    if (const Claim* claim = claim_of(overlay.objects(), *left.pod, used))
      volumes.push_back(claim->spec.volume_name);
  }
  if (volumes.empty()) return;
  for (const VolumeAttachment* one :
       overlay.objects().attachments_on(overlay.nodes().name(left.node))) {
    if (contains(volumes, one->volume))
      overlay.edit_objects().put(share(VolumeAttachment{one->meta}));
  }
}

}  // namespace

const Plugin kNodeVolumeLimits{.prepare = prepare_node_volume_limits,
                               .explain = explain_node_volume_limits,
                               .blame_rank = 33,
                               .may_conflict = both_have_volumes,
                               .unreserve = detach_volumes};

}  // namespace schedlint::schedule
