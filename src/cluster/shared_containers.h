#pragma once

#include <algorithm>
#include <array>
#include <iterator>
#include <unordered_map>
#include <vector>

#include "model/copy_on_write.h"
#include "model/symbol.h"

/// Containers whose copies share their content. An edit copies only the small part that it touches,
/// which is what lets an overlay add a node to an index of thousands.
namespace schedlint {

template <typename T>
class ChunkedVector {
 public:
  struct Iterator {
    const ChunkedVector* items;
    size_t at;

    const T& operator*() const { return (*items)[at]; }
    void operator++() { ++at; }
    bool operator==(const Iterator&) const = default;
  };

  const T& operator[](size_t at) const { return (*chunks_[at / kChunk])[at % kChunk]; }
  T& edit(size_t at) { return chunks_[at / kChunk].edit()[at % kChunk]; }
  void emplace_back() {
    if (size_++ % kChunk == 0) chunks_.emplace_back();
  }

  size_t size() const { return size_; }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size_}; }

 private:
  static constexpr size_t kChunk = 64;
  using Chunk = std::array<T, kChunk>;

  std::vector<CopyOnWrite<Chunk>> chunks_;
  size_t size_ = 0;
};

template <typename Value>
class ShardedMap {
 public:
  const Value* find(const Symbol& key) const {
    const Shard& shard = *shards_[key.hash() % kShards];
    const auto found = shard.find(key);
    return found != shard.end() ? &found->second : nullptr;
  }
  /// Adds the key if it is absent.
  Value& edit(const Symbol& key) { return shards_[key.hash() % kShards].edit()[key]; }
  void erase(const Symbol& key) { shards_[key.hash() % kShards].edit().erase(key); }

 private:
  static constexpr size_t kShards = 64;
  using Shard = std::unordered_map<Symbol, Value>;

  std::array<CopyOnWrite<Shard>, kShards> shards_;
};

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
