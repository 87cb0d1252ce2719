#include "cluster/pod_index.h"

#include "model/collections.h"

namespace schedlint {
namespace {

constexpr size_t kAnyLabel = 0;

size_t label_hash(const Symbol& key, const Symbol& value) {
  return mix_hash(mix_hash(1, key.hash()), value.hash());
}

size_t namespace_hash(const Symbol& ns) { return label_hash({}, ns); }

size_t identity_hash(const Pod& pod) {
  size_t hash = pod.meta.ns.hash();
  for (const auto& [key, value] : pod.meta.labels) hash = mix_hash(hash, label_hash(key, value));
  return hash;
}

bool same_identity(const Pod& left, const Pod& right) {
  return left.meta.ns == right.meta.ns && left.meta.labels == right.meta.labels &&
         (left.spec == right.spec || left.spec->terms == right.spec->terms);
}

/// Labels of which a pod must have one for some term to match it.
std::vector<size_t> watched_labels(const PodTerms& terms) {
  std::vector<size_t> hashes;
  for (const std::vector<PodTerm>* list : terms.lists()) {
    for (const PodTerm& term : *list) {
      if (!term.selector) continue;
      const std::vector<Requirement>& all = term.selector->requirements;
      const auto closed = std::ranges::find(all, Operator::In, &Requirement::op);
      if (closed == all.end()) {
        hashes.push_back(kAnyLabel);
        continue;
      }
      for (const Symbol& value : closed->values) hashes.push_back(label_hash(closed->key, value));
    }
  }
  sort_unique(hashes);
  return hashes;
}

/// Searches from the end, where an overlay's latest pods are.
template <typename T>
void erase_one(std::vector<T>& list, const T& item) {
  *std::find(list.rbegin(), list.rend(), item) = list.back();
  list.pop_back();
}

}  // namespace

template <typename Visit>
void PodIndex::for_each_posting(const Pod& pod, Visit visit) {
  visit(by_label_, namespace_hash(pod.meta.ns));
  for (const auto& [key, value] : pod.meta.labels) visit(by_label_, label_hash(key, value));
  for (const size_t hash : watched_labels(pod.spec->terms)) visit(by_watched_label_, hash);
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
    for_each_posting(pod, [&](Postings& postings, size_t key) { postings[key].push_back(id); });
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
  for_each_posting(pod, [&](Postings& postings, size_t key) {
    erase_one(postings[key], id);
    if (postings[key].empty()) postings.erase(key);
  });
  free_.push_back(id);
}

void PodIndex::find_selected(const Selector& selector, const Symbol& ns,
                             std::vector<const PodGroup*>& found) const {
  const auto check = [&](const PodGroup& group) {
    if (group.members.empty()) return;
    const Meta& meta = group.sample().meta;
    if ((ns.empty() || meta.ns == ns) && selector.matches(meta.labels)) found.push_back(&group);
  };
  std::vector<size_t> shortest;
  size_t least = groups_.size();
  const auto consider = [&](std::vector<size_t> keys) {
    sort_unique(keys);
    size_t length = 0;
    for (const size_t key : keys) length += at_or_empty(by_label_, key).size();
    if (length >= least) return;
    least = length;
    shortest = std::move(keys);
  };
  if (!ns.empty()) consider({namespace_hash(ns)});
  for (const Requirement& one : selector.requirements) {
    if (one.op != Operator::In) continue;
    consider(transformed(one.values, [&](auto& value) { return label_hash(one.key, value); }));
  }
  if (least == groups_.size()) std::ranges::for_each(groups_, check);
  for (const size_t key : shortest) {
    for (const GroupId id : at_or_empty(by_label_, key)) check(groups_[id]);
  }
}

void PodIndex::find_watching(const Labels& labels, std::vector<const PodGroup*>& found) const {
  std::vector<GroupId> ids = at_or_empty(by_watched_label_, kAnyLabel);
  for (const auto& [key, value] : labels) {
    append(ids, at_or_empty(by_watched_label_, label_hash(key, value)));
  }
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
