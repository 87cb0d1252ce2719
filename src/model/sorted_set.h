#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "model/copy_on_write.h"

namespace schedlint {

/// Items in the order of their keys, in chunks. It takes a quarter of the memory of a `std::map`.
/// Any change invalidates its iterators.
template <typename Item, auto kKeyOf>
class SortedSet {
  using Chunk = CopyOnWrite<std::vector<Item>>;

 public:
  using Key = std::invoke_result_t<decltype(kKeyOf), const Item&>;

  struct Iterator {
    // NOLINTBEGIN(readability-identifier-naming): the standard fixes these names.
    using value_type = Item;
    using difference_type = ptrdiff_t;
    // NOLINTEND(readability-identifier-naming)

    const Chunk* chunk = nullptr;
    size_t at = 0;

    const Item& operator*() const { return (**chunk)[at]; }
    Iterator& operator++() {
      if (++at == (*chunk)->size()) *this = {chunk + 1, 0};
      return *this;
    }
    Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }
    bool operator==(const Iterator&) const = default;
  };

  bool empty() const { return chunks_.empty(); }
  Iterator begin() const { return {chunks_.data(), 0}; }
  Iterator end() const { return {chunks_.data() + chunks_.size(), 0}; }

  Iterator lower_bound(const Key& key) const {
    // Lists come sorted by name, so the end is the likeliest place.
    if (empty() || last_key_of(chunks_.back()) < key) return end();
    const Chunk& chunk = *std::ranges::lower_bound(chunks_, key, {}, last_key_of);
    return {&chunk, static_cast<size_t>(std::ranges::lower_bound(*chunk, key, {}, kKeyOf) -
                                        chunk->begin())};
  }
  const Item* find(const Key& key) const {
    const Iterator place = lower_bound(key);
    return place != end() && kKeyOf(*place) == key ? &*place : nullptr;
  }

  /// For an item whose key is not here.
  void insert(Item item) {
    Iterator place = lower_bound(kKeyOf(item));
    if (place == end()) {
      if (empty() || chunks_.back()->size() == kChunk) chunks_.emplace_back();
      place = {&chunks_.back(), chunks_.back()->size()};
    }
    const auto chunk = chunks_.begin() + (place.chunk - chunks_.data());
    std::vector<Item>& items = chunk->edit();
    items.insert(items.begin() + static_cast<ptrdiff_t>(place.at), std::move(item));
    if (items.size() <= kChunk) return;
    Chunk upper(std::vector<Item>(items.begin() + kChunk / 2, items.end()));
    items.resize(kChunk / 2);
    items.shrink_to_fit();
    chunks_.insert(chunk + 1, std::move(upper));
  }
  /// For a key that is here.
  void erase(const Key& key) {
    const Iterator place = lower_bound(key);
    const auto chunk = chunks_.begin() + (place.chunk - chunks_.data());
    std::vector<Item>& items = chunk->edit();
    items.erase(items.begin() + static_cast<ptrdiff_t>(place.at));
    if (items.empty()) chunks_.erase(chunk);
  }

 private:
  static constexpr size_t kChunk = 64;

  static Key last_key_of(const Chunk& chunk) { return kKeyOf(chunk->back()); }

  std::vector<Chunk> chunks_;  ///< None is empty.
};

}  // namespace schedlint
