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
    entries_.edit(entry).users = std::ssize(claim->reserved_for);
    for (const std::string& name : claim->reserved_for) {
      if (const Pod* pod = cluster.find_pod(claim->meta.ns, name))
        added_.by_pod.emplace(pod, entry);
    }
  }
  live_ = std::make_shared<const Index>(std::exchange(added_, {}));
}

size_t ClaimLedger::add(const ResourceClaim* claim,
                        std::shared_ptr<const DeviceAllocation> allocation) {
  use_.add(*allocation);
  if (claim != nullptr) added_.by_name[ledger_key(*claim)] = entries_.size();
  entries_.emplace_back();
  entries_.edit(entries_.size() - 1) = {claim, std::move(allocation)};
  return entries_.size() - 1;
}

std::optional<size_t> ClaimLedger::place_of(const ResourceClaim& claim) const {
  for (const Index* index : {&added_, live_.get()}) {
    const auto found = index->by_name.find(ledger_key(claim));
    if (found != index->by_name.end() && !entries_[found->second].is_freed) return found->second;
  }
  return std::nullopt;
}

std::vector<size_t> ClaimLedger::places_of(const Pod& pod) const {
  std::vector<size_t> places;
  for (const Index* index : {live_.get(), &added_}) {
    if (index != &added_ && released_.contains(&pod)) continue;
    for (auto [at, end] = index->by_pod.equal_range(&pod); at != end; ++at)
      places.push_back(at->second);
  }
  return places;
}

const ClaimLedger::Entry* ClaimLedger::find(const ResourceClaim& claim) const {
  const std::optional<size_t> place = place_of(claim);
  return place ? &entries_[*place] : nullptr;
}

std::vector<const ClaimLedger::Entry*> ClaimLedger::held_by(const Pod& pod) const {
  return transformed(places_of(pod), [&](size_t place) { return &entries_[place]; });
}

void ClaimLedger::allocate(const Pod& pod, const ResourceClaim* claim,
                           DeviceAllocation allocation) {
  const size_t entry = add(claim, std::make_shared<const DeviceAllocation>(std::move(allocation)));
  entries_.edit(entry).users = 1;
  added_.by_pod.emplace(&pod, entry);
}

void ClaimLedger::join(const Pod& pod, const ResourceClaim& claim) {
  const size_t entry = place_of(claim).value();
  ++entries_.edit(entry).users;
  added_.by_pod.emplace(&pod, entry);
}

void ClaimLedger::release(const Pod& pod) {
  for (const size_t place : places_of(pod)) {
    Entry& entry = entries_.edit(place);
    if (--entry.users > 0) continue;
    use_.add(*entry.allocation, -1);
    entry.is_freed = true;
  }
  added_.by_pod.erase(&pod);
  if (live_->by_pod.contains(&pod)) released_.insert(&pod);
}

}  // namespace schedlint
