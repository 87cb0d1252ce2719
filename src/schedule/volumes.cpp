// Mirrors staging/src/k8s.io/component-helpers/storage/volume/pv_helpers.go.

#include "schedule/volumes.h"

#include "model/text.h"
#include "schedule/predicates.h"

namespace schedlint::schedule {
namespace {

bool could_hold(const Volume& volume, const Claim& claim) {
  return !volume.meta.deleting && volume.size >= claim.spec.size &&
         volume.block == claim.spec.block && volume.attributes_class == claim.spec.attributes_class;
}

bool suits(const Volume& volume, const Claim& claim) {
  return volume.available && volume.storage_class == claim.class_name() &&
         volume.modes.covers(claim.spec.modes) &&
         (!claim.spec.selector || claim.spec.selector->matches(volume.meta.labels));
}

NodeSet nodes_with_capacity(const ClusterOverlay& overlay, const Claim& claim) {
  NodeSet nodes;
  for (const StorageCapacity* capacity : overlay.objects().list<StorageCapacity>()) {
    if (capacity->storage_class == claim.class_name() && capacity->nodes &&
        capacity->largest_volume >= claim.spec.size) {
      nodes |= overlay.nodes().matching(capacity->nodes->requirements);
    }
  }
  return nodes;
}

}  // namespace

const Claim* claim_of(const Catalog& objects, const Pod& pod, const PodVolume& volume) {
  return volume.claim.empty() ? nullptr : objects.find<Claim>(pod.meta.ns, volume.claim);
}

size_t first_volume(const Catalog& objects, const Pod& pod,
                    const std::function<bool(const Claim*)>& test) {
  const auto found = std::ranges::find_if(pod.volumes, [&](const PodVolume& volume) {
    return !volume.claim.empty() && test(claim_of(objects, pod, volume));
  });
  return found != pod.volumes.end() ? static_cast<size_t>(found - pod.volumes.begin()) : 0;
}

bool both_have_volumes(const Catalog& /*objects*/, const Pod& one, const Pod& other) {
  return !one.volumes.empty() && !other.volumes.empty();
}

bool waits_for_consumer(const Catalog& objects, const Claim& claim) {
  const auto* storage_class = objects.find<StorageClass>(claim.class_name());
  return claim.spec.volume_name.empty() && storage_class != nullptr &&
         storage_class->waits_for_consumer;
}

std::vector<const Volume*> volumes_for(const Catalog& objects, const Claim& claim) {
  for (const Volume* volume : objects.volumes_reserved_for(claim.meta.qualified_name())) {
    if (volume->available && could_hold(*volume, claim)) return {volume};
  }
  std::vector<const Volume*> found = objects.unreserved_volumes(claim.class_name());
  std::erase_if(found,
                [&](const Volume* one) { return !could_hold(*one, claim) || !suits(*one, claim); });
  if (!std::ranges::is_sorted(found, {}, &Volume::size))
    std::ranges::stable_sort(found, {}, &Volume::size);
  return found;
}

bool binds_by_name(const Volume& volume, const Claim& claim) {
  // A Released volume is still reserved for the deleted claim, and not for its namesake.
  if (!volume.claim.empty()) return volume.claim == claim.meta.qualified_name() && !volume.released;
  return could_hold(volume, claim) && volume.storage_class == claim.class_name() &&
         volume.modes.covers(claim.spec.modes);
}

// Upstream shows these terms a node's labels and nothing else, so `matchFields` always passes.
NodeSet nodes_reaching(const NodeIndex& nodes, const Volume& volume) {
  if (!volume.node_terms) return nodes.all();
  NodeSet found;
  for (const NodeTerm& term : *volume.node_terms) {
    if (!term.empty()) found |= nodes.matching(term.expressions);
  }
  return found;
}

NodeSet nodes_provisioning(const ClusterOverlay& overlay, const Claim& claim, bool check_capacity) {
  const auto* storage_class = overlay.objects().find<StorageClass>(claim.class_name());
  if (storage_class == nullptr || !storage_class->provisions()) return {};
  NodeSet nodes = storage_class->allowed_topologies.empty()
                      ? overlay.nodes().all()
                      : nodes_matching_any(overlay.nodes(), storage_class->allowed_topologies);
  const auto* driver = overlay.objects().find<CsiDriver>(storage_class->provisioner.view());
  if (check_capacity && driver != nullptr && driver->tracks_capacity &&
      (overlay.base().knows(Kind::CSIStorageCapacity) ||
       !overlay.objects().list<StorageCapacity>().empty())) {
    nodes &= nodes_with_capacity(overlay, claim);
  }
  return nodes;
}

std::vector<Attachment> attachments_of(const Catalog& objects, const Pod& pod) {
  std::vector<Attachment> found;
  for (const PodVolume& used : pod.volumes) {
    const Claim* claim = claim_of(objects, pod, used);
    if (claim == nullptr) continue;
    if (const auto* volume = objects.find<Volume>(claim->spec.volume_name)) {
      if (!volume->driver.empty()) found.push_back({volume->driver, volume->handle});
    } else if (const auto* storage_class = objects.find<StorageClass>(claim->class_name())) {
      found.push_back({csi_driver_for(storage_class->provisioner), claim->meta.qualified_name()});
    }
  }
  sort_unique(found);
  return found;
}

void bind(Catalog& objects, Claim claim, Volume volume) {
  claim.spec.volume_name = volume.meta.name;
  claim.bound = true;
  volume.claim = claim.meta.qualified_name();
  volume.available = false;
  objects.put(share(std::move(claim)));
  objects.put(share(std::move(volume)));
}

Volume provisioned_volume(const Claim& claim, const StorageClass& storage_class) {
  Volume volume{.meta = {.kind = Kind::PersistentVolume,
                         .name = fmt::format("(new volume for {})", claim.meta.qualified_name())},
                .storage_class = storage_class.meta.name,
                .size = claim.spec.size,
                .modes = claim.spec.modes,
                .driver = csi_driver_for(storage_class.provisioner),
                .handle = claim.meta.qualified_name()};
  if (!storage_class.allowed_topologies.empty()) {
    volume.node_terms = storage_class.allowed_topologies;
  }
  return volume;
}

}  // namespace schedlint::schedule
