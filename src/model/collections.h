#pragma once

#include <algorithm>
#include <iterator>

namespace schedlint {

template <typename Range, typename Item>
bool contains(const Range& range, const Item& item) {
  return std::find(std::begin(range), std::end(range), item) != std::end(range);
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

}  // namespace schedlint
