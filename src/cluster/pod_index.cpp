#include "cluster/pod_index.h"

#include "model/collections.h"

namespace schedlint {
namespace {

constexpr size_t kAnyNamespace = 0;

size_t identity_hash(const Pod& pod) {
  size_t hash = pod.meta.ns.hash();
  for (const auto& [key, value] : pod.meta.labels) hash = mix_hash(hash, label_hash(key, value));
  return hash;
}

bool same_identity(const Pod& left, const Pod& right) {
  return left.meta.ns == right.meta.ns && left.meta.labels == right.meta.labels &&
         left.meta.deleting == right.meta.deleting &&
         (left.spec == right.spec || left.spec->terms == right.spec->terms);
}

}  // namespace

template <typename Visit>
void PodIndex::for_each_watch(const Pod& pod, Visit visit) {
  const auto watch = [&](const PodTerm& term) {
    const Selector& selector = *term.selector;
    if (term.own_namespace_only()) visit(by_term_, namespace_hash(pod.meta.ns), selector);
    for (const Symbol& ns : term.namespaces) visit(by_term_, namespace_hash(ns), selector);
    if (!term.namespace_selector) return;
    const std::vector<Requirement>& all = term.namespace_selector->requirements;
    const auto closed = std::ranges::find(all, Operator::In, &Requirement::op);
    if (closed == all.end()) return visit(by_namespace_selector_, kAnyNamespace, selector);
    for (const Symbol& value : closed->values)
      visit(by_namespace_selector_, label_hash(closed->key, value), selector);
  };
  for (const std::vector<PodTerm>* list : pod.spec->terms.lists()) {
    for (const PodTerm& term : *list) {
      if (term.selector) watch(term);
    }
  }
}

const PodGroup* PodIndex::group_like(const Pod& pod) const {
  for (auto [at, end] = by_identity_.equal_range(identity_hash(pod)); at != end; ++at) {
    if (same_identity(groups_[at->second].sample(), pod)) return &groups_[at->second];
  }
  return nullptr;
}

void PodIndex::add(Placement placement) {
  const Pod& pod = *placement.pod;
  auto id = static_cast<GroupId>(groups_.size());
  if (const PodGroup* group = group_like(pod)) {
    id = static_cast<GroupId>(group - groups_.data());
  } else {
    if (free_.empty()) {
      groups_.emplace_back();
    } else {
      id = free_.back();
      free_.pop_back();
    }
    by_identity_.emplace(identity_hash(pod), id);
    by_label_.add(pod.meta.ns, pod.meta.labels, id);
    for_each_watch(
        pod, [&](auto& index, size_t scope, auto& selector) { index.add(scope, selector, id); });
  }
  groups_[id].members.push_back(placement);
  ++pods_by_priority_[pod.priority()];
  for (const PodVolume& volume : pod.volumes) {
    if (!volume.claim.empty())
      claim_users_.emplace(std::pair(pod.meta.ns, volume.claim), placement);
  }
}

void PodIndex::remove(Placement placement) {
  const Pod& pod = *placement.pod;
  const auto id = static_cast<GroupId>(group_like(pod) - groups_.data());
  erase_one(groups_[id].members, placement);
  if (--pods_by_priority_[pod.priority()] == 0) pods_by_priority_.erase(pod.priority());
  for (const PodVolume& volume : pod.volumes) {
    const auto [begin, end] = claim_users_.equal_range({pod.meta.ns, volume.claim});
    const auto user = std::find_if(begin, end, [&](auto& one) { return one.second == placement; });
    if (user != end) claim_users_.erase(user);
  }
  if (!groups_[id].members.empty()) return;
  const auto [begin, end] = by_identity_.equal_range(identity_hash(pod));
  by_identity_.erase(std::find_if(begin, end, [&](auto& one) { return one.second == id; }));
  by_label_.remove(pod.meta.ns, pod.meta.labels, id);
  for_each_watch(
      pod, [&](auto& index, size_t scope, auto& selector) { index.remove(scope, selector, id); });
  free_.push_back(id);
}

void PodIndex::find_selected(const Selector& selector, const Symbol& ns,
                             std::vector<const PodGroup*>& found) const {
  const auto check = [&](const PodGroup& group) {
    if (group.members.empty()) return;
    const Meta& meta = group.sample().meta;
    if ((ns.empty() || meta.ns == ns) && selector.matches(meta.labels)) found.push_back(&group);
  };
  if (!by_label_.for_each_candidate(selector, ns, [&](GroupId id) { check(groups_[id]); }))
    std::ranges::for_each(groups_, check);
}

void PodIndex::find_watching(const Meta& pod, const Labels& namespace_labels,
                             std::vector<const PodGroup*>& found) const {
  std::vector<GroupId> ids;
  if (!by_term_.empty()) by_term_.find(namespace_hash(pod.ns), pod.labels, ids);
  if (watches_namespaces()) by_namespace_selector_.find(kAnyNamespace, pod.labels, ids);
  for (const auto& [key, value] : namespace_labels)
    by_namespace_selector_.find(label_hash(key, value), pod.labels, ids);
  sort_unique(ids);
  for (const GroupId id : ids) found.push_back(&groups_[id]);
}

void PodIndex::find_users(const Symbol& ns, const std::string& claim,
                          std::vector<Placement>& found) const {
  for (auto [at, end] = claim_users_.equal_range({ns, claim}); at != end; ++at) {
    found.push_back(at->second);
  }
}

std::optional<int32_t> PodIndex::lowest_priority() const {
  if (pods_by_priority_.empty()) return std::nullopt;
  return pods_by_priority_.begin()->first;
}

}  // namespace schedlint
