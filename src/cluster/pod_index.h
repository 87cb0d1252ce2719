#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "cluster/node_set.h"
#include "model/pod.h"

namespace schedlint {

/// A pod on a node.
struct Placement {
  const Pod* pod = nullptr;
  NodeId node = 0;

  bool operator==(const Placement&) const = default;
};

/// Pods that no selector and no affinity term can tell apart.
struct PodGroup {
  std::vector<Placement> members;

  const Pod& sample() const { return *members.front().pod; }
};

/// Placed pods in groups, found by their labels, by the labels their terms look for, and by claim.
/// It does not own the pods.
class PodIndex {
 public:
  void add(Placement placement);
  void remove(Placement placement);

  /// Appends the groups that match. An empty `ns` means any namespace.
  void find_selected(const Selector& selector, const Symbol& ns,
                     std::vector<const PodGroup*>& found) const;
  /// Appends every group that has a term which could match `labels`.
  void find_watching(const Labels& labels, std::vector<const PodGroup*>& found) const;
  void find_users(const Symbol& ns, const std::string& claim, std::vector<Placement>& found) const;
  const PodGroup* group_like(const Pod& pod) const;
  bool holds(const PodGroup& group) const {
    return !std::less()(&group, groups_.data()) &&
           std::less()(&group, groups_.data() + groups_.size());
  }
  std::optional<int32_t> lowest_priority() const;

 private:
  using GroupId = uint32_t;
  /// Lists by hash. A collision only lengthens a list, for every match is checked.
  using Postings = std::unordered_map<size_t, std::vector<GroupId>>;

  template <typename Visit>
  void for_each_posting(const Pod& pod, Visit visit);

  std::vector<PodGroup> groups_;
  std::vector<GroupId> free_;
  std::unordered_multimap<size_t, GroupId> by_identity_;
  Postings by_label_;
  Postings by_watched_label_;
  std::multimap<std::pair<Symbol, std::string>, Placement> claim_users_;
  std::map<int32_t, int64_t> pods_by_priority_;
};

}  // namespace schedlint
