#pragma once

#include <set>
#include "cluster/cluster.h"
#include "cluster/device_index.h"

namespace schedlint {

/// What allocations take of the devices.
class DeviceUse {
 public:
  explicit DeviceUse(const DeviceIndex& index);

  /// With a `sign` of -1 it gives the devices back.
  void add(const DeviceAllocation& allocation, int32_t sign = 1);

  /// One claim has all of it.
  bool is_taken(DeviceId id) const { return holders_[id].whole > 0; }
  bool is_in_use(DeviceId id) const { return is_taken(id) || holders_[id].shares > 0; }
  /// `capacity` is a position among the device's.
  Quantity consumed(DeviceId id, size_t capacity) const;
  Quantity counted(CounterId id) const { return counters_[id]; }

 private:
  struct Holders {
    int32_t whole = 0;
    int32_t shares = 0;
  };

  void add_share(DeviceId id, const ResourceList& share, int32_t sign);

  const DeviceIndex* index_;
  std::vector<Holders> holders_;
  std::map<std::pair<DeviceId, size_t>, Quantity> consumed_;
  std::vector<Quantity> counters_;
};

/// Which claims are allocated, and to which pods. A claim's devices come free with its last pod.
class ClaimLedger {
 public:
  struct Entry {
    const ResourceClaim* claim = nullptr;  ///< Null for one that a new pod has had made.
    std::shared_ptr<const DeviceAllocation> allocation;
    int64_t users = 0;
    bool is_freed = false;
  };

  /// As the snapshot has it.
  ClaimLedger(const Cluster& cluster, const DeviceIndex& index);

  const DeviceUse& use() const { return use_; }
  /// Null if the claim is not allocated.
  const Entry* find(const ResourceClaim& claim) const;
  std::vector<const Entry*> held_by(const Pod& pod) const;

  void allocate(const Pod& pod, const ResourceClaim* claim, DeviceAllocation allocation);
  /// For a claim that is allocated already.
  void join(const Pod& pod, const ResourceClaim& claim);
  void release(const Pod& pod);

 private:
  /// Places among the entries.
  struct Index {
    std::map<std::pair<std::string_view, std::string_view>, size_t> by_name;
    std::multimap<const Pod*, size_t> by_pod;
  };

  size_t add(const ResourceClaim* claim, std::shared_ptr<const DeviceAllocation> allocation);
  std::optional<size_t> place_of(const ResourceClaim& claim) const;
  std::vector<size_t> places_of(const Pod& pod) const;

  DeviceUse use_;
  ChunkedVector<Entry> entries_;
  std::shared_ptr<const Index> live_;  ///< The snapshot's, which copies of the ledger share.
  Index added_;
  std::set<const Pod*> released_;
};

}  // namespace schedlint
