#include "predict/autoscaler.h"

#include "model/well_known.h"
#include "predict/pool_nodes.h"
#include "schedule/filters.h"

namespace schedlint::predict {
namespace {

/// How many of the waiting pods one new node is sized for.
int64_t pods_per_node(const Pod& pod, int64_t waiting) {
  constexpr int64_t kMostPodsPerNode = 110;
  const PodSpec& spec = *pod.spec;
  const bool keeps_apart = !spec.terms.anti_affinity.empty() || !pod.host_ports().empty() ||
                           std::ranges::any_of(spec.spreads, &Spread::hard);
  return keeps_apart ? 1 : std::min(waiting, kMostPodsPerNode);
}

}  // namespace

Autoscaler::Use& Autoscaler::use_of(const NodePool& pool) {
  const auto [entry, is_new] = use_.try_emplace(&pool);
  if (is_new) entry->second = {members_of(stage_->start().nodes(), pool).count(), pool.used};
  return entry->second;
}

std::optional<NodeId> Autoscaler::grow(Trial& trial, const PodPtr& pod, int64_t waiting) {
  for (const NodePool* pool : stage_->pools()) {
    Use& use = use_of(*pool);
    const int64_t allowed = pods_within_limits(*pool, pod->requests(), use.resources);
    if (!pool->ready || allowed == 0 || use.nodes >= pool->max_nodes.value_or(kUnlimited)) continue;
    // With few nodes to give, the cloud would choose large ones.
    const int64_t share = pool->max_nodes ? waiting : pods_per_node(*pod, waiting);
    const Resources size = node_size(*pool, pod->requests(), std::min(allowed, share));
    for (const PoolNode& candidate : possible_nodes(trial, *pool, {pod}).nodes) {
      const NodeId node = add_pool_node(trial, *pool, candidate, size);
      if (!schedule::Filters(trial, *pod).passes(node)) {
        trial.edit_nodes().clear(node);
        trial.edit_nodes().release(node);
        continue;
      }
      ++use.nodes;
      for (const Symbol& name : size.names()) {
        use.resources[name] += name == known::kCpu ? Quantity::from_millis(size.cpu)
                                                   : Quantity::from_units(size.get(name));
      }
      added_[node] = pool;
      return node;
    }
  }
  return std::nullopt;
}

const NodePool* Autoscaler::pool_of(NodeId node) const {
  const auto found = added_.find(node);
  return found != added_.end() ? found->second : nullptr;
}

}  // namespace schedlint::predict
