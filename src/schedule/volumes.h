#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cluster/overlay.h"

/// What the volume filters share with prediction and proof.
namespace schedlint::schedule {

/// Null where the volume is no claim, or the claim does not exist.
const Claim* claim_of(const Catalog& objects, const Pod& pod, const PodVolume& volume);

/// Whether the claim is bound only once a pod has a node.
bool waits_for_consumer(const Catalog& objects, const Claim& claim);

/// The volume reserved for the claim, or else the free ones that suit it, smallest first.
std::vector<const Volume*> volumes_for(const Catalog& objects, const Claim& claim);

/// Whether the claim would be bound to the volume that it names.
bool binds_by_name(const Volume& volume, const Claim& claim);

/// By the volume's node affinity.
NodeSet nodes_reaching(const NodeIndex& nodes, const Volume& volume);
/// By the volume's zone and region labels.
NodeSet nodes_in_zone_of(const NodeIndex& nodes, const Volume& volume);
/// Where the claim's class could make a volume. Reported capacity is left out unless asked for.
NodeSet nodes_provisioning(const ClusterOverlay& overlay, const Claim& claim, bool check_capacity);

/// A volume that counts against a node's limit for its driver.
struct Attachment {
  Symbol driver;
  std::string id;

  auto operator<=>(const Attachment&) const = default;
};
std::vector<Attachment> attachments_of(const Catalog& objects, const Pod& pod);

/// The position of the first volume whose claim meets `test`, or else 0. A missing claim is null.
size_t first_volume(const Catalog& objects, const Pod& pod,
                    const std::function<bool(const Claim*)>& test);
bool both_have_volumes(const Catalog& objects, const Pod& one, const Pod& other);

/// Records the pair in the catalog.
void bind(Catalog& objects, Claim claim, Volume volume);
/// The volume that the claim's class would make.
Volume provisioned_volume(const Claim& claim, const StorageClass& storage_class);

}  // namespace schedlint::schedule
