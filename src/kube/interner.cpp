#include "kube/interner.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <mutex>

namespace schedlint::kube {
namespace {

size_t hash_of(const Symbol& symbol) { return symbol.hash(); }
size_t hash_of(uint16_t value) { return value; }
size_t hash_of(FoldedDigest digest) { return digest.value; }
size_t hash_of(FieldDigests::Path path) {
  return mix_hash(path.digest.value, path.implied ? 1 : 0);
}
size_t hash_of(const Quantity& amount) { return static_cast<size_t>(amount.millis()); }

template <typename Value>
size_t hash_of(const std::pair<Symbol, Value>& entry) {
  return mix_hash(mix_hash(1, entry.first.hash()), hash_of(entry.second));
}

template <typename List>
size_t hash_of_all(const List& list) {
  size_t hash = 0;
  for (const auto& item : list) hash = mix_hash(hash, hash_of(item));
  return hash;
}

}  // namespace

/// Keeps one value for each hash. Of two that collide the later wins, which only costs memory.
template <typename Handle>
class InternPool {
 public:
  void intern(Handle& value, size_t hash) {
    Handle& known = by_hash_[hash];
    if (known.use_count() > 0 && *known == *value) {
      value = known;
      return;
    }
    known = value;
    if (++added_ < std::max<size_t>(by_hash_.size() / 4, 256)) return;
    added_ = 0;
    boost::unordered::erase_if(by_hash_,
                               [](const auto& one) { return one.second.use_count() == 1; });
  }

 private:
  boost::unordered_flat_map<size_t, Handle> by_hash_;
  size_t added_ = 0;  ///< Since the values that nobody uses were last dropped.
};

class Interner::Pools {
 public:
  std::mutex mutex;

  void add(Pod& pod) {
    add(pod.meta.labels.storage());
    size_t hash = mix_hash(pod.meta.ns.hash(), static_cast<size_t>(pod.requests().cpu));
    for (const Container& one : pod.spec->containers) hash = mix_hash(hash, one.image.hash());
    hash = mix_hash(hash, pod.meta.owner.name.hash());
    if (pod.spec != latest_spec_) {
      PodSpec spec = *pod.spec;
      add(spec);
      latest_spec_ = std::exchange(pod.spec, std::make_shared<const PodSpec>(std::move(spec)));
    }
    specs_.intern(pod.spec, hash);
  }

  void add(Workload& workload) {
    add(workload.written.sorted_paths);
    if (workload.last_applied) add(workload.last_applied->sorted_paths);
    for (PodSet& set : workload.pod_sets) {
      add(set.pod.labels.storage());
      add(set.pod.spec);
      add(set.template_digests);
    }
  }

  void add(FieldDigests& digests) {
    add(digests.paths);
    add(digests.values);
  }

  template <typename Item>
  void add(CopyOnWrite<std::vector<Item>>& list) {
    if (!list->empty()) std::get<ListPool<Item>>(lists_).intern(list, hash_of_all(*list));
  }

 private:
  template <typename Item>
  using ListPool = InternPool<CopyOnWrite<std::vector<Item>>>;

  void add(PodSpec& spec) {
    add(spec.node_selector.storage());
    for (Container* container : spec.all_containers()) {
      add(container->resources.requests.storage());
      add(container->resources.limits.storage());
    }
  }

  std::tuple<ListPool<Labels::Entry>, ListPool<ResourceList::Entry>, ListPool<FoldedDigest>,
             ListPool<FieldDigests::Path>, ListPool<uint16_t>>
      lists_;
  InternPool<std::shared_ptr<const PodSpec>> specs_;
  std::shared_ptr<const PodSpec> latest_spec_;  ///< As decoded. Replicas come in a row.
};

Interner::Interner() : pools_(std::make_unique<Pools>()) {}
Interner::~Interner() = default;

PodPtr Interner::share(Pod pod) {
  const std::scoped_lock lock(pools_->mutex);
  pools_->add(pod);
  return std::make_shared<const Pod>(std::move(pod));
}

ObjectPtr Interner::share(AnyObject object) {
  const std::scoped_lock lock(pools_->mutex);
  if (auto* workload = std::get_if<Workload>(&object)) pools_->add(*workload);
  if (auto* revision = std::get_if<Revision>(&object)) pools_->add(revision->template_digests);
  if (!std::holds_alternative<Node>(object))  // Its hostname is among its labels.
    std::visit([&](auto& one) { pools_->add(one.meta.labels.storage()); }, object);
  return schedlint::share(std::move(object));
}

}  // namespace schedlint::kube
