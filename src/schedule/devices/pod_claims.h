#pragma once

#include <deque>

#include "cluster/overlay.h"

namespace schedlint::schedule {

/// A claim that must have devices on a pod's node.
struct WantedClaim {
  /// The claim or the template that it comes from. For an extended resource, the DeviceClass.
  const Meta* source = nullptr;
  const DeviceClaimSpec* spec = nullptr;
  std::string name;                       ///< As the scheduler's messages have it.
  size_t entry = 0;                       ///< In the pod's `resourceClaims`.
  const ResourceClaim* shared = nullptr;  ///< Null if each pod gets one of its own.
  /// If set, the scheduler makes the claim, and only for a node that does not offer this resource.
  Symbol extended_resource;

  bool is_needed_on(const Resources& allocatable) const {
    return extended_resource.empty() || allocatable.get(extended_resource) == 0;
  }
};

/// What a pod asks of Dynamic Resource Allocation.
class PodClaims {
 public:
  PodClaims(const ClusterOverlay& overlay, const Pod& pod);
  PodClaims(const PodClaims&) = delete;
  PodClaims& operator=(const PodClaims&) = delete;

  const std::vector<WantedClaim>& all() const { return claims_; }
  /// The first entry whose claim or template does not exist, or is being deleted.
  std::optional<size_t> missing_entry() const { return missing_entry_; }
  /// Why the claims cannot be judged; usually empty.
  const std::string& why_unchecked() const { return why_unchecked_; }

 private:
  void add_entry(const ClusterOverlay& overlay, const Pod& pod, size_t entry);
  void check_selectors(const ClusterOverlay& overlay, const DeviceChoice& choice);
  bool shows(const ClusterOverlay& overlay, Kind kind, const Symbol& ns = {});

  std::vector<WantedClaim> claims_;
  std::deque<DeviceClaimSpec> made_specs_;
  std::optional<size_t> missing_entry_;
  std::string why_unchecked_;
};

/// Whether `PodClaims` has anything in it. This is quick for a pod that has not.
bool may_need_devices(const ClusterOverlay& overlay, const PodSpec& spec);

/// The class whose devices stand for an extended resource, or null.
const DeviceClass* class_supplying(const ClusterOverlay& overlay, const Symbol& resource);

/// The first choice whose class does not exist, or null.
const DeviceChoice* choice_without_class(const Catalog& objects, const DeviceClaimSpec& spec);

/// The nodes from which an allocation's devices can be used.
NodeSet nodes_reaching(const NodeIndex& nodes, const DeviceAllocation& allocation);

}  // namespace schedlint::schedule
