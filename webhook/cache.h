#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "cluster/cluster.h"
#include "kube/reflector.h"

namespace schedlint::webhook {

/// The cluster at one moment.
struct Generation {
  Cluster cluster;
  std::map<Kind, kube::Health> health;  ///< Empty for a snapshot file, which never goes stale.
  /// Nodes, and Cluster Autoscaler's ConfigMap, by qualified name.
  std::map<std::string, kube::Departure> departed;
  uint64_t changes = 0;    ///< How many of the delivered changes it holds.
  bool has_synced = true;  ///< Every kind has been listed once.

  bool is_live() const { return !health.empty(); }
  bool holds(const Meta& object) const;
  /// Whether every kind was known to be current at `since` or later.
  bool is_fresh(net::Clock::time_point since) const;
};

using GenerationPtr = std::shared_ptr<const Generation>;

/// Two copies of the index, which share their objects. Changes go into the one that no review is
/// reading, and then the two swap. So a review waits only before a denial, and a change costs time
/// in itself alone.
class Cache {
 public:
  /// `node_grace` says how long a vanished node is remembered.
  Cache(const std::vector<Kind>& kinds, std::function<net::Clock::duration()> node_grace);

  GenerationPtr current() const;
  /// How many changes have been delivered.
  uint64_t delivered() const;
  /// The current one, once it holds that many changes or the deadline has passed. The caller must
  /// hold no generation, since that may be the copy which the changes wait for.
  GenerationPtr await(uint64_t changes, net::Clock::time_point deadline);
  /// Waits while many changes are queued, which bounds the memory that a list takes.
  void deliver(kube::Change change, const std::stop_token& stop = {});
  /// Waits for changes and for the spare copy's last reader, then makes the changes visible.
  void publish(const std::stop_token& stop = {});

 private:
  GenerationPtr lend(Generation& copy);

  std::function<net::Clock::duration()> node_grace_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<kube::Change> queued_;
  std::vector<kube::Change> backlog_;  ///< What the spare copy has not seen.
  net::Clock::time_point backlog_time_;
  std::array<Generation, 2> copies_;
  uint64_t delivered_ = 0;
  size_t spare_ = 1;
  size_t lent_ = 0;  ///< How many of the copies have readers, or are current.
  GenerationPtr current_;
};

}  // namespace schedlint::webhook
