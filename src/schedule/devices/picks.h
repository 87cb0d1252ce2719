#pragma once

#include "cluster/claim_ledger.h"
#include "schedule/devices/pod_claims.h"

namespace schedlint::schedule {

/// How an allocation is looked for.
enum class DeviceView : uint8_t {
  Likely,  ///< As the scheduler does now.
  /// It fails only if it fails in every run. Taints count for nothing, and a selector's error only
  /// rules out that device.
  Possible,
};

/// One choice of one request, in the list of claims that is being allocated.
struct Want {
  size_t claim;
  const WantedClaim* wanted;
  const DeviceRequest* request;
  const DeviceChoice* choice;

  bool is_for_request_of(const Want& other) const {
    return claim == other.claim && request == other.request;
  }
};

struct Pick {
  Want want;
  DeviceId device;
};

/// The devices that a search has picked so far, and what they leave for the next one.
class Picks {
 public:
  Picks(const ClusterOverlay& overlay, const DeviceUse& use, DeviceView view)
      : overlay_(overlay), index_(overlay.devices()), use_(use), view_(view) {}

  const std::vector<Pick>& all() const { return picks_; }
  void clear() { picks_.clear(); }
  void push(const Want& want, DeviceId id) { picks_.push_back({want, id}); }
  void pop() { picks_.pop_back(); }
  int64_t count_for(size_t claim) const;

  bool is_free(const Want& want, DeviceId id) const;
  bool has_capacity(const Want& want, DeviceId id) const;
  /// Whether the device's counters and taints allow the request.
  bool is_usable(const Want& want, DeviceId id) const;
  bool meets_constraints(const Want& want, DeviceId id) const;

  DeviceAllocation allocation_of(size_t claim, const Symbol& node) const;

 private:
  bool is_in_the_way(const Pick& pick, const Want& want) const;
  bool has_counters(const Want& want, DeviceId id) const;
  bool meets(const DeviceConstraint& constraint, const Want& want, DeviceId id) const;
  std::optional<Quantity> amount_taken(const DeviceChoice& choice, DeviceId id,
                                       const DeviceCapacity& capacity) const;

  const ClusterOverlay& overlay_;
  const DeviceIndex& index_;
  const DeviceUse& use_;
  DeviceView view_;
  std::vector<Pick> picks_;
};

}  // namespace schedlint::schedule
