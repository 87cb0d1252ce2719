#pragma once

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

#include "model/symbol.h"

/// Containers whose copies share their content. An edit copies only the small part that it touches,
/// which is what lets an overlay add a node to an index of thousands.
namespace schedlint {

/// The last other owner may have let go on another thread, whose reads must have ended.
template <typename T>
bool is_only_owner(const std::shared_ptr<T>& shared) {
  if (shared.use_count() != 1) return false;
  std::atomic_thread_fence(std::memory_order_acquire);
  return true;
}

template <typename T>
class CopyOnWrite {
 public:
  const T& get() const { return value_ ? *value_ : kEmpty; }
  T& edit() {
    if (!is_only_owner(value_)) value_ = std::make_shared<T>(get());
    return *value_;
  }

 private:
  static inline const T kEmpty{};

  std::shared_ptr<T> value_;
};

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
  T& edit(size_t at) {
    std::shared_ptr<Chunk>& chunk = chunks_[at / kChunk];
    if (!is_only_owner(chunk)) chunk = std::make_shared<Chunk>(*chunk);
    return (*chunk)[at % kChunk];
  }
  void emplace_back() {
    if (size_++ % kChunk == 0) chunks_.push_back(std::make_shared<Chunk>());
  }

  size_t size() const { return size_; }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size_}; }

 private:
  static constexpr size_t kChunk = 64;
  using Chunk = std::array<T, kChunk>;

  std::vector<std::shared_ptr<Chunk>> chunks_;
  size_t size_ = 0;
};

template <typename Value>
class ShardedMap {
 public:
  const Value* find(const Symbol& key) const {
    const Shard& shard = shards_[key.hash() % kShards].get();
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
