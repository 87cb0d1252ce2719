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

}  // namespace schedlint
