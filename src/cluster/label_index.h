#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "model/collections.h"
#include "model/selector.h"

/// Indexes between labels and selectors. Both give candidates, which the caller must still match,
/// so a collision of hashes only lengthens a list.
namespace schedlint {

inline size_t label_hash(const Symbol& key, const Symbol& value) {
  return mix_hash(mix_hash(1, key.hash()), value.hash());
}

inline size_t namespace_hash(const Symbol& ns) { return label_hash({}, ns); }

/// Gives up the list's order. It searches from the end, where an overlay's latest pods are.
template <typename T>
void erase_one(std::vector<T>& list, const T& item) {
  const auto place = std::find(list.rbegin(), list.rend(), item);
  if (place == list.rend()) return;
  *place = list.back();
  list.pop_back();
}

/// Lists of items, by hash.
template <typename Item>
class Postings {
 public:
  bool empty() const { return lists_.empty(); }
  const std::vector<Item>& at(size_t key) const { return at_or_empty(lists_, key); }
  void add(size_t key, const Item& item) { lists_[key].push_back(item); }

  void remove(size_t key, const Item& item) {
    const auto found = lists_.find(key);
    if (found == lists_.end()) return;
    erase_one(found->second, item);
    if (found->second.empty()) lists_.erase(found);
  }

  /// The `In` requirement whose values have the fewest items, and how many. Null if there is none.
  std::pair<const Requirement*, size_t> rarest(const Selector& selector, size_t scope) const {
    std::pair<const Requirement*, size_t> best{nullptr, SIZE_MAX};
    for (const Requirement& one : selector.requirements) {
      if (one.op != Operator::In) continue;
      size_t count = 0;
      for (const Symbol& value : one.values) count += at(scope + label_hash(one.key, value)).size();
      if (count < best.second) best = {&one, count};
    }
    return best;
  }

 private:
  std::unordered_map<size_t, std::vector<Item>> lists_;
};

/// Finds the items whose labels a selector could match.
template <typename Item>
class LabelIndex {
 public:
  void add(const Symbol& ns, const Labels& labels, const Item& item) {
    if (!ns.empty()) postings_.add(namespace_hash(ns), item);
    for (const auto& [key, value] : labels) postings_.add(label_hash(key, value), item);
  }
  void remove(const Symbol& ns, const Labels& labels, const Item& item) {
    if (!ns.empty()) postings_.remove(namespace_hash(ns), item);
    for (const auto& [key, value] : labels) postings_.remove(label_hash(key, value), item);
  }

  /// How many candidates there are in all namespaces. Nothing if it could be any item.
  std::optional<size_t> count(const Selector& selector) const {
    const auto [rarest, length] = postings_.rarest(selector, 0);
    return rarest != nullptr ? std::optional(length) : std::nullopt;
  }

  /// An empty `ns` means any namespace. False, with no visit, if it could be any item.
  template <typename Visit>
  bool for_each_candidate(const Selector& selector, const Symbol& ns, Visit visit) const {
    const auto [rarest, length] = postings_.rarest(selector, 0);
    if (const std::vector<Item>& nearby = postings_.at(namespace_hash(ns));
        !ns.empty() && nearby.size() <= length) {
      std::ranges::for_each(nearby, visit);
      return true;
    }
    if (rarest == nullptr) return false;
    for (auto value = rarest->values.begin(); value != rarest->values.end(); ++value) {
      if (std::find(rarest->values.begin(), value, *value) == value)
        std::ranges::for_each(postings_.at(label_hash(rarest->key, *value)), visit);
    }
    return true;
  }

 private:
  Postings<Item> postings_;
};

/// Finds the items whose selectors could match some labels. A scope, such as the hash of a
/// namespace, keeps apart those that never meet the same labels.
template <typename Item>
class SelectorIndex {
 public:
  bool empty() const { return postings_.empty(); }

  void add(size_t scope, const Selector& selector, const Item& item) {
    const Requirement* rarest = postings_.rarest(selector, scope).first;
    if (rarest == nullptr) return postings_.add(scope, item);
    for (const Symbol& value : rarest->values)
      postings_.add(scope + label_hash(rarest->key, value), item);
  }
  /// It may take the item's other selectors out too, so remove them all together.
  void remove(size_t scope, const Selector& selector, const Item& item) {
    postings_.remove(scope, item);
    for (const Requirement& one : selector.requirements) {
      for (const Symbol& value : one.values)
        postings_.remove(scope + label_hash(one.key, value), item);
    }
  }

  /// Appends to `found`, where an item may then be twice.
  void find(size_t scope, const Labels& labels, std::vector<Item>& found) const {
    append(found, postings_.at(scope));
    for (const auto& [key, value] : labels)
      append(found, postings_.at(scope + label_hash(key, value)));
  }

 private:
  Postings<Item> postings_;
};

}  // namespace schedlint
