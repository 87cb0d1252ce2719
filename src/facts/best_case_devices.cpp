#include "facts/best_case.h"
#include "facts/possible_changes.h"
#include "facts/same_apply.h"
#include "predict/apply/merge_objects.h"
#include "predict/controllers/controller.h"
#include "schedule/devices/allocator.h"

namespace schedlint::facts {
namespace {

using schedule::WantedClaim;

/// Counts how many pods a set of devices is enough for.
class PodCounter {
 public:
  PodCounter(const ClusterOverlay& overlay, const DeviceUse& use, int64_t most)
      : allocator_(overlay, use, schedule::DeviceView::Possible),
        index_(overlay.devices()),
        most_(std::min(most, kMostCounted)) {}

  /// Each pod has its own copy of every claim that is not shared.
  int64_t count(const std::vector<const WantedClaim*>& claims,
                const schedule::DeviceGroups& groups) {
    if (may_fit(claims, groups, most_)) return kUnlimited;
    int64_t fitting = 0;
    for (int64_t too_many = most_; fitting + 1 < too_many;) {
      const int64_t pods = (fitting + too_many) / 2;
      (may_fit(claims, groups, pods) ? fitting : too_many) = pods;
    }
    return fitting;
  }

  /// Whether one of its requests can be met only by devices that are local to a node.
  bool needs_local_device(const WantedClaim& claim) {
    const auto is_local = [&](const DeviceChoice& choice) {
      return std::ranges::all_of(index_.shared(), [&](const DeviceGroup& group) {
        return group.is_complete && std::ranges::all_of(group.devices, [&](DeviceId id) {
                 return allocator_.matcher_for(choice).ask(id) == cel::Answer::Sort::No;
               });
      });
    };
    return std::ranges::any_of(claim.spec->requests, [&](const DeviceRequest& request) {
      return std::ranges::all_of(request.choices, is_local);
    });
  }

 private:
  static constexpr int64_t kMostCounted = 128;

  bool may_fit(const std::vector<const WantedClaim*>& claims, const schedule::DeviceGroups& groups,
               int64_t pods) {
    std::vector<const WantedClaim*> copies;
    for (const WantedClaim* claim : claims)
      copies.insert(copies.end(), claim->shared != nullptr ? 1 : static_cast<size_t>(pods), claim);
    const schedule::Allocated result = allocator_.allocate(copies, groups);
    return result == schedule::Allocated::Yes || result == schedule::Allocated::Undecided;
  }

  schedule::DeviceAllocator allocator_;
  const DeviceIndex& index_;
  int64_t most_;
};

bool asks_for_all(const WantedClaim* claim) {
  return std::ranges::any_of(claim->spec->all_choices(), &DeviceChoice::wants_all);
}

/// Where a DaemonSet's pod is not ready, is ending, or is yet to come.
NodeSet nodes_awaiting_daemons(const predict::AppliedState& state, const Workload* judged) {
  const Cluster& cluster = state.cluster();
  NodeSet awaiting;
  std::map<std::pair<Symbol, std::string_view>, NodeSet> served;
  for (const NodeId node : cluster.nodes().all()) {
    for (const Pod* pod : cluster.loads()[node].pods) {
      if (!pod->meta.owner.is(Kind::DaemonSet)) continue;
      served[{pod->meta.ns, pod->meta.owner.name.view()}].insert(node);
      if (!pod->ready || pod->meta.deleting) awaiting.insert(node);
    }
  }
  for (const Workload* set : cluster.objects().list<Workload>({}, Kind::DaemonSet)) {
    if (set != judged)
      awaiting |= predict::daemon_nodes(cluster.nodes(), set->pod_set().pod) -
                  served[{set->meta.ns, set->meta.name}];
  }
  return awaiting;
}

/// A class that is new comes with its driver, which need not be a DaemonSet.
bool may_bring_driver(const Facts& facts, const WantedClaim& claim, Premises& premises) {
  return std::ranges::any_of(claim.spec->all_choices(), [&](const DeviceChoice* choice) {
    const std::string_view name = choice->device_class.view();
    return facts.find<DeviceClass>({}, name).exists() &&
           !facts.find_live<DeviceClass>({}, name).exists() &&
           premises.allows(Doubt::Described,
                           "its DeviceClass is new, so these files may also bring the driver");
  });
}

/// A shared claim that is allocated now.
struct LiveClaim {
  NodeSet nodes;
  bool stays;  ///< One of its pods does, so it cannot be allocated anew.
};

/// Nothing if a claim that stays allocated is out of the node's reach.
std::optional<std::vector<const WantedClaim*>> claims_to_allocate(
    const schedule::PodClaims& claims, const std::map<const WantedClaim*, LiveClaim>& live,
    NodeId node, const Resources& allocatable) {
  std::vector<const WantedClaim*> needed;
  bool is_out_of_reach = false;
  for (const WantedClaim& claim : claims.all()) {
    const auto allocated = live.find(&claim);
    if (allocated != live.end() && allocated->second.nodes.contains(node)) continue;
    is_out_of_reach |= allocated != live.end() && allocated->second.stays;
    if (claim.is_needed_on(allocatable)) needed.push_back(&claim);
  }
  if (is_out_of_reach && !needed.empty()) return std::nullopt;
  return needed;
}

}  // namespace

void BestCaseCluster::note_supplied_resources() {
  for (const auto& [resource, amount] : requests_.others) {
    if (amount == 0 || is_huge_pages(resource)) continue;
    if (schedule::class_supplying(*overlay_, resource) != nullptr ||
        (state().has(Feature::ExtendedResourcesFromDevices) &&
         (may_add(Addition::Devices) || premises_.allows(set_.facts().unseen(Kind::DeviceClass)))))
      from_devices_.push_back(resource);
  }
}

/// Whether the pods may get other claims or classes than the applied objects say.
bool BestCaseCluster::has_open_claims() const {
  if (pod().spec->resource_claims.empty() && from_devices_.empty()) return false;
  const Symbol& ns = pod().meta.ns;
  for (const Manifest* manifest : state().manifests()) {
    const Meta& meta = manifest->meta();
    if (predict::changes_device_object(*manifest->object, *overlay_) &&
        premises_.allows(SameApply::about(meta)))
      return true;
    const bool may_be_live = meta.ns == ns && (meta.kind == Kind::ResourceClaim ||
                                               meta.kind == Kind::ResourceClaimTemplate);
    if (may_be_live &&
        premises_.allows(set_.facts().unseen(meta.kind, ns, Assumption::NoLiveEdits)))
      return true;
  }
  // A pod keeps the claim that it was given, though its template is made anew.
  for (const ResourceClaim* claim : state().cluster().objects().list<ResourceClaim>(ns)) {
    const Pod* owner = claim->meta.owner.is(Kind::Pod)
                           ? state().cluster().find_pod(ns, claim->meta.owner.name.view())
                           : nullptr;
    if (!own_.contains(owner) || owner->spec->resource_claims.empty()) continue;
    const auto made_it = [&](const PodResourceClaim& entry) {
      const auto* pattern =
          set_.facts().find<ResourceClaimTemplate>(ns, entry.claim_template.view()).object;
      return pattern != nullptr && pattern->spec == claim->spec;
    };
    if (std::ranges::none_of(owner->spec->resource_claims, made_it) &&
        premises_.allows(Doubt::OwnPod, owner->meta.name))
      return true;
  }
  return false;
}

bool BestCaseCluster::lacks_device_object() const {
  if (pod().spec->resource_claims.empty()) return false;
  const schedule::PodClaims claims(*overlay_, pod());
  const auto lacks_class = [&](const WantedClaim& claim) {
    return (claim.shared == nullptr || !claim.shared->allocation) &&
           claims.why_unchecked().empty() &&
           schedule::choice_without_class(state().objects(), *claim.spec) != nullptr;
  };
  const std::optional<size_t> missing = claims.missing_entry();
  if (!missing && std::ranges::none_of(claims.all(), lacks_class)) return false;
  // One that is being deleted may be made again.
  const std::string_view name = missing ? pod().spec->resource_claims[*missing].claim.view() : "";
  if (missing && set_.facts().find<ResourceClaim>(pod().meta.ns, name).exists()) return false;
  const bool has_pending_pods = set_.already_admitted(demand_) > 0;
  return !has_open_claims() && !may_add(Addition::Devices) && !may_add(Addition::Claims) &&
         !(has_pending_pods &&
           premises_.allows(set_.facts().unseen(Kind::ResourceClaim, pod().meta.ns))) &&
         premises_.assumes(Assumption::NoOtherDeploys);
}

/// Whether the node may come to have devices that the snapshot does not show.
bool BestCaseCluster::has_open_devices(NodeId node, const NodeSet& awaiting_daemons) const {
  if (!state().cluster().nodes().find(nodes().name(node)))
    return premises_.allows(Doubt::NewNodeDevices);
  for (const Pod* other : overlay_->load(node).pods) {
    if (!own_.contains(other)) continue;
    for (const ClaimLedger::Entry* entry : overlay_->claims().held_by(*other)) {
      const auto is_listed = [&](const AllocatedDevice& one) {
        return overlay_->devices().find(one).has_value();
      };
      if (!std::ranges::all_of(entry->allocation->devices, is_listed) &&
          premises_.allows(Doubt::OwnPod, other->meta.name))
        return true;
    }
  }
  // A node's slices are gone while its driver, a DaemonSet, is down.
  const auto is_passing = [&](const Taint& taint) { return state().is_transient(taint); };

  return (std::ranges::any_of(nodes()[node].taints, is_passing) ||
          awaiting_daemons.contains(node) ||
          set_.facts().same_apply().changed_nodes().contains(node)) &&
         premises_.allows(Doubt::Described,
                          "a node is starting or changing, and its driver may yet publish devices");
}

std::vector<const Pod*> BestCaseCluster::lasting_device_holders() const {
  std::vector<const Pod*> holders(current_.begin(), current_.end());
  if (demand_.max_old_removed == 0) append(holders, old_);
  return holders;
}

DeviceRoom BestCaseCluster::device_room(const NodeSet& among, int64_t most,
                                        bool with_own_pods) const {
  if (!schedule::may_need_devices(*overlay_, *pod().spec)) return {};
  const schedule::PodClaims claims(*overlay_, pod());
  const auto lacks_class = [&](const WantedClaim& claim) {
    return claim.shared == nullptr &&
           schedule::choice_without_class(state().objects(), *claim.spec) != nullptr;
  };
  if (claims.missing_entry() || !claims.why_unchecked().empty() ||
      std::ranges::any_of(claims.all(), lacks_class) || has_open_claims() ||
      may_add(Addition::Devices) || std::ranges::any_of(claims.all(), [&](auto& claim) {
        return may_bring_driver(set_.facts(), claim, premises_);
      }))
    return {};

  std::unordered_set<const ClaimLedger::Entry*> staying;
  for (const Pod* holder : with_own_pods ? lasting_device_holders() : std::vector<const Pod*>()) {
    for (const ClaimLedger::Entry* entry : overlay_->claims().held_by(*holder))
      staying.insert(entry);
  }
  DeviceUse use(overlay_->devices());
  for (const ClaimLedger::Entry* entry : staying) use.add(*entry->allocation);
  PodCounter counter(*overlay_, use, most);

  DeviceRoom room;
  std::map<const WantedClaim*, LiveClaim> live;
  std::vector<const WantedClaim*> poolable;
  for (const WantedClaim& claim : claims.all()) {
    const ClaimLedger::Entry* entry =
        claim.shared != nullptr ? overlay_->claims().find(*claim.shared) : nullptr;
    if (entry != nullptr)
      live[&claim] = {schedule::nodes_reaching(nodes(), *entry->allocation),
                      staying.contains(entry)};
    if (entry == nullptr && claim.extended_resource.empty() && !asks_for_all(&claim))
      poolable.push_back(&claim);
    room.shares_a_claim |= claim.shared != nullptr;
    room.is_tied_to_one_node |= claim.shared != nullptr && counter.needs_local_device(claim) &&
                                (entry == nullptr || live[&claim].nodes.count() <= 1);
  }

  schedule::DevicesByNode by_node(overlay_->devices(), nodes());
  const NodeSet awaiting_daemons = nodes_awaiting_daemons(state(), set_.outcome().applied.live);
  bool is_any_open = false;
  for (const NodeId node : among) {
    state().checkpoint();
    if (has_open_devices(node, awaiting_daemons)) {
      is_any_open = true;
      continue;
    }
    const auto needed = claims_to_allocate(claims, live, node, nodes().allocatable(node));
    if (!needed) {
      room.on_node[node] = 0;
    } else if (!needed->empty()) {
      room.on_node[node] = counter.count(*needed, by_node.on(node));
    }
  }
  room.is_tied_to_one_node &= !is_any_open;
  if (!is_any_open && !overlay_->devices().shared().empty())
    room.in_all = counter.count(poolable, by_node.on_any(among));
  return room;
}

}  // namespace schedlint::facts
