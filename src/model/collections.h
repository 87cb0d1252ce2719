#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <vector>

namespace schedlint {

template <typename Range, typename Item>
bool contains(const Range& range, const Item& item) {
  return std::find(std::begin(range), std::end(range), item) != std::end(range);
}

/// Whether an entry has `item` as this member.
template <typename Range, typename Item, typename Member>
bool contains(const Range& range, const Item& item, Member member) {
  return std::ranges::find(range, item, member) != std::end(range);
}

template <typename List, typename Range>
void append(List& list, const Range& more) {
  list.insert(list.end(), std::begin(more), std::end(more));
}

template <typename List, typename Item>
void append_unique(List& list, const Item& item) {
  if (!contains(list, item)) list.push_back(item);
}

template <typename List>
void sort_unique(List& list) {
  std::sort(list.begin(), list.end());
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

/// A vector of what `convert` makes of each item. `convert` may be a pointer to a member.
template <typename Range, typename Convert>
auto transformed(const Range& range, Convert convert) {
  std::vector<std::decay_t<decltype(std::invoke(convert, *std::begin(range)))>> results;
  if constexpr (std::ranges::sized_range<Range>) results.reserve(std::ranges::size(range));
  for (const auto& item : range) results.push_back(std::invoke(convert, item));
  return results;
}

/// A vector of the items that pass the test.
template <typename Range, typename Test>
auto filtered(const Range& range, Test test) {
  std::vector<std::ranges::range_value_t<Range>> kept;
  std::ranges::copy_if(range, std::back_inserter(kept), test);
  return kept;
}

/// The key's value, or an empty value if the map lacks the key.
template <typename Map>
const auto& at_or_empty(const Map& map, const typename Map::key_type& key) {
  static const typename Map::mapped_type kEmpty{};
  const auto found = map.find(key);
  return found != map.end() ? found->second : kEmpty;
}

}  // namespace schedlint
