
#include "model/text.h"
#include "predict/admission/admission.h"
#include "predict/admission/quotas.h"
#include "predict/controllers/claims.h"

namespace schedlint::predict {
namespace {

std::vector<const ResourceQuota*> binding_quotas(const AppliedState& state, const Symbol& ns) {
  std::vector<const ResourceQuota*> quotas = state.objects().list<ResourceQuota>(ns);
  std::erase_if(quotas, [&](const ResourceQuota* one) {
    return !one->scopes.empty() ||
           state.cluster().objects().find<ResourceQuota>(ns, one->meta.name) == nullptr;
  });
  return quotas;
}

std::optional<Refusal> quota_refusal(const AppliedState& state, const ResourceQuota& quota,
                                     const ResourceList& used, const ResourceList& cost) {
  std::optional<Refusal> refusal = quota_excess(quota, used, cost);
  if (!refusal) return refusal;
  refusal->exceeds_quota = false;  // No pod that leaves makes room for it.
  refusal->holds_alone = state.manifest_of(quota.meta) == nullptr && quota_excess(quota, {}, cost);
  return refusal;
}

/// `earlier` is what the files' claims before it have taken.
std::optional<Refusal> refusal_of_claim(const AppliedState& state, const Claim& claim,
                                        const ResourceList& earlier) {
  const Symbol& ns = claim.meta.ns;
  for (const LimitRange* range : state.objects().list<LimitRange>(ns)) {
    if (auto refusal = check_claim_size(*range, claim.spec.size)) {
      refusal->holds_alone = state.manifest_of(range->meta) == nullptr;
      return refusal;
    }
  }
  for (const ResourceQuota* quota : binding_quotas(state, ns)) {
    ResourceList used;
    for (const Claim* live : state.cluster().objects().list<Claim>(ns))
      add_to(used, claim_cost(*live));
    raise_to(used, quota->used);
    add_to(used, earlier);
    if (auto refusal = quota_refusal(state, *quota, used, claim_cost(claim))) return refusal;
  }
  return std::nullopt;
}

std::optional<Refusal> count_refusal(const AppliedState& state, const Manifest& manifest,
                                     Kind kind) {
  const Symbol& ns = manifest.meta().ns;
  const KindInfo& row = info(kind);
  for (const ResourceQuota* quota : binding_quotas(state, ns)) {
    const Symbol name(
        fmt::format("count/{}{}{}", row.resource, row.group().empty() ? "" : ".", row.group()));
    if (!quota->hard.contains(name) || !state.shows(kind, ns)) continue;
    const Catalog& live = state.cluster().objects();
    int64_t count =
        std::max(std::ssize(live.list(kind, ns.view(), "")), quota->used.get(name).units());
    // An earlier hook may have been deleted again.
    for (const Manifest* other : state.manifests()) {
      const Meta& meta = other->meta();
      if (meta.kind == kind && meta.ns == ns && other->deploy.hook.empty() &&
          state.plan().comes_after(&manifest, *other) &&
          live.find(kind, ns.view(), meta.name) == nullptr)
        ++count;
    }
    if (auto refusal = quota_refusal(state, *quota, {{name, Quantity::from_units(count)}},
                                     {{name, Quantity::from_units(1)}})) {
      refusal->reason = Refusal::Reason::ObjectQuota;
      refusal->field = {"kind"};
      return refusal;
    }
  }
  return std::nullopt;
}

}  // namespace

std::map<std::string, Refusal> refused_claims(const AppliedState& state) {
  std::map<std::string, Refusal> refused;
  std::map<Symbol, ResourceList> taken;
  for (const Claim* written : state.claims()) {
    Claim claim = *written;
    const Meta& meta = claim.meta;
    // One that is live already is not admitted again.
    if (state.cluster().objects().find<Claim>(meta.ns, meta.name) != nullptr) continue;
    give_default_class(state.objects(), claim);
    std::optional<Refusal> refusal = refusal_of_claim(state, claim, taken[meta.ns]);
    if (refusal && state.shows(Claim::kKind, meta.ns)) {
      refusal->reason = Refusal::Reason::ClaimRefused;
      // A default class that comes or goes with these files decides which of a quota's limits
      // apply.
      refusal->holds_alone &=
          refusal->resource.view().find(".storageclass.") == std::string_view::npos;
      refusal->is_of_claim = true;
      refused.emplace(meta.qualified_name(), std::move(*refusal));
    } else {
      add_to(taken[meta.ns], claim_cost(claim));
    }
  }
  return refused;
}

std::optional<Refusal> object_count_refusal(const AppliedState& state,
                                            const AppliedPodSet& applied) {
  const Manifest& manifest = *applied.manifest;
  const Meta& meta = manifest.meta();
  if (meta.kind == Kind::Pod || meta.kind == Kind::Custom) return std::nullopt;
  const bool is_new =
      state.cluster().objects().find(meta.kind, meta.ns.view(), meta.name) == nullptr;
  // The API server answers for the object under review itself.
  if (auto refusal =
          is_new && manifest.is_merged() ? count_refusal(state, manifest, meta.kind) : std::nullopt)
    return refusal;
  if (!applied.traits().has_replica_sets || applied.set.paused || applied.has_current_replica_set ||
      (!is_new && !applied.template_changed))
    return std::nullopt;
  std::optional<Refusal> refusal = count_refusal(state, manifest, Kind::ReplicaSet);
  if (refusal) refusal->holds_alone = false;  // The Deployment itself is stored.
  return refusal;
}

}  // namespace schedlint::predict
