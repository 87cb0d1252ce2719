#include <set>

#include "prove/constraints.h"

namespace schedlint::prove {
namespace {

using Unreachable = cause::VolumeUnreachable;

// Sound because a claim that never binds stops every node, and a volume is reached only from some.
void keep_reaching_volume(UsableNodes& usable, size_t at) {
  const facts::BestCaseCluster& best = usable.best();
  // A node is usable if any one of the pods could go there.
  NodeSet reaching;
  bool can_bind = false;
  for (const PodPtr& pod : best.demand().pods) {
    const std::optional<facts::VolumeSupply> supply = best.supply_for(*pod, pod->volumes[at]);
    if (!supply) return;
    reaching |= supply->nodes;
    can_bind |= !supply->provisioner.empty() || !supply->volumes.empty();
  }
  usable.keep(reaching, can_bind ? Cause(Unreachable{at}) : cause::ClaimUnavailable{at});
}

void keep_reaching_volumes(UsableNodes& usable) {
  const facts::BestCaseCluster& best = usable.best();
  for (size_t at = 0; at < best.pod().volumes.size(); ++at) {
    if (best.pod().volumes[at].claim.empty()) continue;
    keep_reaching_volume(usable, at);
    // Sound because the scheduler refuses every node while any pod uses a ReadWriteOncePod claim.
    std::vector<Placement> users =
        best.exclusive_users(best.pod().volumes[at]).value_or(std::vector<Placement>());
    std::erase_if(users, [&](Placement user) { return !best.is_lasting_other_pod(user); });
    if (!users.empty()) usable.keep({}, cause::ClaimUnavailable{at, std::move(users)});
  }
}

// Sound because a ReadWriteOncePod claim takes one pod, and none while another uses it.
void bound_by_exclusive_claims(Ceiling& ceiling) {
  const facts::BestCaseCluster& best = ceiling.best();
  for (size_t at = 0; at < best.pod().volumes.size(); ++at) {
    if (const auto users = best.exclusive_users(best.pod().volumes[at]))
      ceiling.offer(best.surely_there(*users) > 0 ? 0 : 1,
                    cause::ClaimUnavailable{at, *users, true});
  }
}

/// The volumes that the pods' claims could get on usable nodes. Nothing if more can be made.
std::optional<std::set<const Volume*>> static_volumes(const Ceiling& ceiling, size_t at) {
  std::set<const Volume*> found;
  for (const PodPtr& pod : ceiling.best().demand().pods) {
    const std::optional<facts::VolumeSupply> supply =
        ceiling.best().supply_for(*pod, pod->volumes[at]);
    if (!supply || !supply->provisioner.empty()) return std::nullopt;
    for (const auto& [volume, reaching] : supply->volumes) {
      if (reaching.meets(ceiling.usable())) found.insert(volume);
    }
  }
  return found;
}

// Sound because each pod has claims of its own, a volume binds to one claim, and nothing makes
// more.
void bound_by_static_volumes(Ceiling& ceiling) {
  const facts::BestCaseCluster& best = ceiling.best();
  std::set<const Volume*> for_all_claims;
  int64_t claims_per_pod = 0;
  for (size_t at = 0; at < best.pod().volumes.size(); ++at) {
    const auto volumes =
        best.has_claim_per_pod(best.pod().volumes[at]) ? static_volumes(ceiling, at) : std::nullopt;
    if (!volumes) continue;
    for_all_claims.insert(volumes->begin(), volumes->end());
    ++claims_per_pod;
    ceiling.offer(std::min(std::ssize(*volumes), std::ssize(for_all_claims) / claims_per_pod),
                  Unreachable{at, Unreachable::Why::TooFewVolumes});
  }
}

// Sound because a volume that is made for one pod takes one of its node's attachments, and other
// pods' volumes only take more.
void bound_by_attach_limits(Ceiling& ceiling) {
  const facts::BestCaseCluster& best = ceiling.best();
  if (best.demand().pods.size() > 1) return;
  SymbolMap<int64_t> per_pod;
  size_t last = 0;
  for (size_t at = 0; at < best.pod().volumes.size(); ++at) {
    const PodVolume& used = best.pod().volumes[at];
    const auto supply = used.claim_template ? best.supply_for(best.pod(), used) : std::nullopt;
    if (!supply || supply->provisioner.empty() || !supply->volumes.empty()) continue;
    ++per_pod[supply->provisioner];
    last = at;
  }
  if (per_pod.empty()) return;
  for (const NodeId node : ceiling.usable()) {
    for (const auto& [driver, count] : per_pod) {
      if (const std::optional<int64_t> limit = best.attach_limit(node, driver))
        ceiling.limit_node(node, *limit / count);
    }
  }
  ceiling.offer_sum(Unreachable{last, Unreachable::Why::AttachLimit});
}

void bound_by_volumes(Ceiling& ceiling) {
  bound_by_exclusive_claims(ceiling);
  bound_by_static_volumes(ceiling);
  bound_by_attach_limits(ceiling);
}

}  // namespace

const Constraint kVolumes{.rule_out_nodes = keep_reaching_volumes,
                          .bound = bound_by_volumes,
                          .bound_rank = 30,
                          .filters = {PluginId::VolumeRestrictions, PluginId::NodeVolumeLimits,
                                      PluginId::VolumeBinding, PluginId::VolumeZone}};

}  // namespace schedlint::prove
