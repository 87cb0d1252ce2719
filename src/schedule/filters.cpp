// Mirrors pkg/scheduler/framework/runtime/framework.go.

#include "schedule/filters.h"
#include "model/collections.h"

namespace schedlint::schedule {

Filters::Filters(ClusterOverlay& overlay, const Pod& pod)
    : overlay_(overlay),
      pod_(pod),
      profile_(overlay.profile_for(pod)),
      candidates_(overlay.nodes().all()) {
  for (const PluginId id : profile_.pre_filters) {
    const auto at = static_cast<size_t>(id);
    Prepared prepared = kPlugins.at(at)->prepare(overlay, pod);
    if (profile_.runs(id)) filters_.at(at) = std::move(prepared.filter);
    if (prepared.only_nodes) candidates_ &= *prepared.only_nodes;
    if (prepared.refusal.empty() || (refuser_ != nullptr && prepared.stage != Stage::PreEnqueue))
      continue;
    refusal_ = std::move(prepared.refusal);
    stage_ = prepared.stage;
    refuser_ = kPlugins.at(at);
  }
  for (const PluginId id : profile_.filters) {
    // A filter works out for itself what its disabled PreFilter would have.
    if (const auto at = static_cast<size_t>(id); !contains(profile_.pre_filters, id))
      filters_.at(at) = kPlugins.at(at)->prepare(overlay, pod).filter;
  }
  if (refusal_.empty()) look_for_errors();
  if (!refusal_.empty()) candidates_ = {};
  for (const Pod* waiting : overlay.base().nominated()) {
    const std::optional<NodeId> node = overlay.nodes().find(waiting->nominated_node);
    if (node && waiting->priority() >= pod.priority() && !overlay.is_removed(*waiting)) {
      nominees_.push_back({waiting, *node});
    }
  }
}

/// Only DynamicResources can fail with an error.
void Filters::look_for_errors() {
  const auto& devices = filters_.at(static_cast<size_t>(PluginId::DynamicResources));
  if (!devices) return;
  NodeSet reaching = candidates_;
  for (const PluginId id : profile_.filters) {
    if (id == PluginId::DynamicResources) break;
    narrow(*kPlugins.at(static_cast<size_t>(id)), reaching);
  }
  refusal_ = devices->error_on(reaching);
  if (refusal_.empty()) return;
  stage_ = Stage::Error;
  refuser_ = &kDynamicResources;
}

NodeSet Filters::within_reach() const {
  NodeSet nodes = candidates_;
  for (const std::unique_ptr<Filter>& filter : filters_) {
    if (filter) filter->narrow_for_good(nodes);
  }
  return nodes;
}

NodeSet Filters::search(NodeSearch& search, NodeSet among) {
  among &= within_reach();
  if (among.count() <= search.enough) return feasible_among(std::move(among));
  const auto limit = static_cast<int64_t>(overlay_.nodes().id_limit());
  NodeSet found;
  for (int64_t seen = 0, count = 0; seen < limit && count < search.enough; count = found.count()) {
    const int64_t first = search.next % limit;
    // As many as should bring the rest, at the rate so far.
    const int64_t likely = (search.enough - count) * (seen + 1) / (count + 1) + 16;
    const int64_t width = std::min({likely, limit - seen, limit - first});
    search.next = static_cast<NodeId>(first + width);
    found |= feasible_among(among.between(static_cast<NodeId>(first), search.next));
    seen += width;
  }
  return found;
}

NodeSet Filters::feasible_among(NodeSet nodes) {
  nodes &= candidates_;
  for (const std::unique_ptr<Filter>& filter : filters_) {
    if (filter) filter->narrow(nodes);
  }
  for (const Placement nominee : nominees_) {
    if (nodes.contains(nominee.node) && !passes(nominee.node)) nodes.erase(nominee.node);
  }
  return nodes;
}

bool Filters::passes(NodeId node) {
  return candidates_.contains(node) && first_failing(node) == nullptr &&
         !rejection_with_nominees(node);
}

std::optional<Rejection> Filters::rejection(NodeId node) {
  if (!refusal_.empty()) return Rejection{{refusal_}};
  if (!candidates_.contains(node)) {
    return Rejection{{"node(s) didn't satisfy plugin(s) [NodeAffinity]"}};
  }
  if (std::optional<Rejection> crowded = rejection_with_nominees(node)) return crowded;
  const Filter* failing = first_failing(node);
  return failing != nullptr ? std::optional(failing->rejection(node)) : std::nullopt;
}

void Filters::narrow(const Plugin& plugin, NodeSet& nodes) const {
  const auto at = static_cast<size_t>(std::ranges::find(kPlugins, &plugin) - kPlugins.begin());
  if (const auto& filter = filters_.at(at)) filter->narrow(nodes);
}

const Filter* Filters::first_failing(NodeId node) const {
  for (const PluginId id : profile_.filters) {
    const std::unique_ptr<Filter>& filter = filters_.at(static_cast<size_t>(id));
    if (filter && !filter->passes(node)) return filter.get();
  }
  return nullptr;
}

std::optional<Rejection> Filters::rejection_with_nominees(NodeId node) {
  std::vector<Placement> here =
      filtered(nominees_, [&](Placement nominee) { return nominee.node == node; });
  if (here.empty()) return std::nullopt;
  for (Placement& nominee : here) {
    nominee = overlay_.place(std::make_shared<const Pod>(*nominee.pod), node);
    account(nominee, 1);
  }
  const Filter* failing = first_failing(node);
  std::optional<Rejection> found;
  if (failing != nullptr) found = failing->rejection(node);
  for (const Placement nominee : here) remove(nominee);
  return found;
}

void Filters::remove(Placement placement) {
  overlay_.remove(placement);
  account(placement, -1);
}

void Filters::put_back(Placement placement) {
  overlay_.put_back(placement);
  account(placement, 1);
}

void Filters::account(Placement placement, int64_t change) {
  for (const std::unique_ptr<Filter>& filter : filters_) {
    if (filter) filter->account(placement, change);
  }
}

}  // namespace schedlint::schedule
