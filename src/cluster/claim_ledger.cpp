#include "cluster/claim_ledger.h"
#include "model/collections.h"

namespace schedlint {
namespace {

std::pair<std::string_view, std::string_view> ledger_key(const ResourceClaim& claim) {
  return {claim.meta.ns.view(), claim.meta.name};
}

}  // namespace

DeviceUse::DeviceUse(const DeviceIndex& index)
    : index_(&index), holders_(index.size()), counters_(index.counter_limits().size()) {}

void DeviceUse::add(const DeviceAllocation& allocation, int32_t sign) {
  for (const AllocatedDevice& named : allocation.devices) {
    const std::optional<DeviceId> id = index_->find(named);
    if (!id || named.has_admin_access) continue;
    const bool was_in_use = is_in_use(*id);
    (named.share ? holders_[*id].shares : holders_[*id].whole) += sign;
    if (named.share) add_share(*id, *named.share, sign);
    if (was_in_use == is_in_use(*id)) continue;
    for (const auto& [counter, amount] : (*index_)[*id].consumes)
      counters_[counter] += amount * sign;
  }
}

void DeviceUse::add_share(DeviceId id, const ResourceList& share, int32_t sign) {
  const IndexedDevice& indexed = (*index_)[id];
  const std::vector<DeviceCapacity>& capacities = indexed.device->capacities;
  for (const auto& [name, amount] : share) {
    const auto found = std::ranges::find(
        capacities, DeviceKey::of(name.view(), indexed.slice->driver), &DeviceCapacity::key);
    consumed_[{id, found - capacities.begin()}] += amount * sign;
  }
}

Quantity DeviceUse::consumed(DeviceId id, size_t capacity) const {
  return at_or_empty(consumed_, {id, capacity});
}

ClaimLedger::ClaimLedger(const Cluster& cluster, const DeviceIndex& index) : use_(index) {
  for (const ResourceClaim* claim : cluster.objects().list<ResourceClaim>()) {
    if (!claim->allocation) continue;
    // The cluster outlives the ledger.
    const size_t entry = add(claim, {std::shared_ptr<void>(), &*claim->allocation});
    entries_[entry].users = std::ssize(claim->reserved_for);
    for (const std::string& name : claim->reserved_for) {
      if (const Pod* pod = cluster.find_pod(claim->meta.ns, name)) by_pod_.emplace(pod, entry);
    }
  }
}

size_t ClaimLedger::add(const ResourceClaim* claim,
                        std::shared_ptr<const DeviceAllocation> allocation) {
  use_.add(*allocation);
  if (claim != nullptr) by_name_[ledger_key(*claim)] = entries_.size();
  entries_.push_back({claim, std::move(allocation)});
  return entries_.size() - 1;
}

const ClaimLedger::Entry* ClaimLedger::find(const ResourceClaim& claim) const {
  const auto found = by_name_.find(ledger_key(claim));
  return found != by_name_.end() ? &entries_[found->second] : nullptr;
}

std::vector<const ClaimLedger::Entry*> ClaimLedger::held_by(const Pod& pod) const {
  std::vector<const Entry*> held;
  for (auto [at, end] = by_pod_.equal_range(&pod); at != end; ++at)
    held.push_back(&entries_[at->second]);
  return held;
}

void ClaimLedger::allocate(const Pod& pod, const ResourceClaim* claim,
                           DeviceAllocation allocation) {
  const size_t entry = add(claim, std::make_shared<const DeviceAllocation>(std::move(allocation)));
  entries_[entry].users = 1;
  by_pod_.emplace(&pod, entry);
}

void ClaimLedger::join(const Pod& pod, const ResourceClaim& claim) {
  const size_t entry = by_name_.at(ledger_key(claim));
  ++entries_[entry].users;
  by_pod_.emplace(&pod, entry);
}

void ClaimLedger::release(const Pod& pod) {
  for (auto [at, end] = by_pod_.equal_range(&pod); at != end; ++at) {
    Entry& entry = entries_[at->second];
    if (--entry.users > 0) continue;
    use_.add(*entry.allocation, -1);
    if (entry.claim != nullptr) by_name_.erase(ledger_key(*entry.claim));
  }
  by_pod_.erase(&pod);
}

}  // namespace schedlint
