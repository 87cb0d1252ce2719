#include "webhook/cache.h"

namespace schedlint::webhook {
namespace {

using State = kube::Health::State;

constexpr size_t kMostQueued = 2000;

struct Apply {
  Generation& to;
  net::Clock::time_point now;

  void operator()(const PodPtr& pod) const { to.cluster.add(pod); }
  void operator()(const ObjectPtr& object) const {
    const Meta& meta = meta_of(*object);
    if (meta.kind == Kind::Node || meta.kind == Kind::ConfigMap)
      to.departed.erase(meta.qualified_name());
    to.cluster.add(object);
  }
  void operator()(const kube::Removal& removal) const {
    const auto node =
        removal.kind == Kind::Node ? to.cluster.nodes().find(Symbol(removal.name)) : std::nullopt;
    if (node && to.cluster.knows(Kind::Node)) {
      Node gone = to.cluster.nodes()[*node];
      gone.images = std::vector<NodeImage>();

      to.departed[removal.name] = {share(std::move(gone)), now};
    }
    if (const auto* status = removal.kind == Kind::ConfigMap
                                 ? to.cluster.objects().find<ConfigMap>(removal.ns, removal.name)
                                 : nullptr)
      to.departed[status->meta.qualified_name()] = {share(*status), now};
    to.cluster.erase(removal.kind, removal.ns, removal.name);
  }
  void operator()(const kube::Departure& remembered) const {
    const Meta& meta = meta_of(*remembered.object);
    if (!to.holds(meta)) to.departed.try_emplace(meta.qualified_name(), remembered);
  }
  void operator()(const kube::Health& health) const {
    to.health[health.kind] = health;
    if (health.state == State::Current || health.state == State::NotInstalled)
      to.cluster.declare_complete(health.kind, {});
    if (health.state == State::Forbidden) {
      to.cluster.declare_unknown(health.kind);
      to.cluster.declare_forbidden(health.kind);
    }
    to.has_synced |= std::ranges::none_of(
        to.health, [](auto& one) { return one.second.state == State::Behind; });
  }
  void operator()(const ServerInfo& server) const { to.cluster.declare_server(server); }
};

}  // namespace

bool Generation::holds(const Meta& object) const {
  return object.kind == Kind::Node
             ? cluster.nodes().find(Symbol(object.name)).has_value()
             : cluster.objects().find(object.kind, object.ns.view(), object.name) != nullptr;
}

bool Generation::is_fresh(net::Clock::time_point since) const {
  return std::ranges::all_of(health, [&](const auto& entry) {
    const kube::Health& one = entry.second;
    return one.state == State::NotInstalled || one.state == State::Forbidden ||
           (one.state == State::Current && one.as_of >= since);
  });
}

Cache::Cache(const std::vector<Kind>& kinds, std::function<net::Clock::duration()> node_grace)
    : node_grace_(std::move(node_grace)) {
  for (Generation& copy : copies_) {
    copy.has_synced = false;
    for (const Kind kind : kinds) copy.health[kind] = {kind};
  }
  current_ = lend(copies_[0]);
}

GenerationPtr Cache::lend(Generation& copy) {
  ++lent_;
  return {&copy, [this](const Generation* /*unowned*/) {
            const std::scoped_lock lock(mutex_);
            --lent_;
            changed_.notify_all();
          }};
}

GenerationPtr Cache::current() const {
  const std::scoped_lock lock(mutex_);
  return current_;
}

uint64_t Cache::delivered() const {
  const std::scoped_lock lock(mutex_);
  return delivered_;
}

GenerationPtr Cache::await(uint64_t changes, net::Clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  changed_.wait_until(lock, deadline, [&] { return current_->changes >= changes; });
  return current_;
}

void Cache::deliver(kube::Change change, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  ++delivered_;
  if (!changed_.wait(lock, stop, [&] { return queued_.size() < kMostQueued; })) return;
  queued_.push_back(std::move(change));
  if (queued_.size() == 1) changed_.notify_all();
}

void Cache::publish(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (!changed_.wait(lock, stop, [&] { return !queued_.empty() && lent_ == 1; })) return;
  std::vector<kube::Change> changes = std::exchange(queued_, {});
  const uint64_t held = current_->changes + changes.size();
  changed_.notify_all();
  lock.unlock();

  Generation& copy = copies_.at(spare_);
  for (const kube::Change& missed : backlog_) std::visit(Apply{copy, backlog_time_}, missed);
  backlog_time_ = net::Clock::now();
  copy.changes = held;
  backlog_ = std::move(changes);
  for (const kube::Change& change : backlog_) std::visit(Apply{copy, backlog_time_}, change);
  const net::Clock::duration grace = node_grace_();
  std::erase_if(copy.departed,
                [&](const auto& one) { return backlog_time_ - one.second.when >= grace; });

  lock.lock();
  const GenerationPtr previous = std::exchange(current_, lend(copy));
  spare_ = 1 - spare_;
  changed_.notify_all();
  lock.unlock();  // Letting go of `previous` takes the lock.
}

}  // namespace schedlint::webhook
