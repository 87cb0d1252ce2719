#pragma once

#include <algorithm>
#include <initializer_list>
#include <utility>
#include <vector>

#include "model/copy_on_write.h"
#include "model/symbol.h"

namespace schedlint {

/// A small map, sorted by key text. Lookups scan, which beats hashing at the sizes labels have.
/// Copies share their entries, so a reference from `[]` must not outlive a copy of the map.
template <typename Value>
class SymbolMap {
 public:
  using Entry = std::pair<Symbol, Value>;

  SymbolMap() = default;
  SymbolMap(std::initializer_list<Entry> entries) {
    for (const Entry& entry : entries) (*this)[entry.first] = entry.second;
  }

  const Value* find(const Symbol& key) const {
    for (const Entry& entry : *entries_) {
      if (entry.first == key) return &entry.second;
    }
    return nullptr;
  }
  /// Whether it has each of the other's entries, with the same value.
  bool includes(const SymbolMap& other) const {
    return std::ranges::all_of(other, [&](const auto& entry) {
      const auto* found = find(entry.first);
      return found != nullptr && *found == entry.second;
    });
  }
  bool contains(const Symbol& key) const { return find(key) != nullptr; }
  /// The value, or the empty value if the key is absent.
  Value get(const Symbol& key) const {
    const Value* value = find(key);
    return value != nullptr ? *value : Value();
  }

  Value& operator[](const Symbol& key) {
    std::vector<Entry>& entries = entries_.edit();
    auto at = std::ranges::lower_bound(entries, key, {}, &Entry::first);
    if (at == entries.end() || at->first != key) at = entries.emplace(at, key, Value());
    return at->second;
  }
  void set_if_absent(const Symbol& key, const Value& value) {
    if (!contains(key)) (*this)[key] = value;
  }
  void erase(const Symbol& key) {
    if (contains(key))
      std::erase_if(entries_.edit(), [&](const Entry& entry) { return entry.first == key; });
  }
  void reserve(size_t count) {
    if (count > 0) entries_.edit().reserve(count);
  }
  /// For sharing with an equal map.
  CopyOnWrite<std::vector<Entry>>& storage() { return entries_; }

  auto begin() const { return entries_->begin(); }
  auto end() const { return entries_->end(); }
  bool empty() const { return entries_->empty(); }
  size_t size() const { return entries_->size(); }
  bool operator==(const SymbolMap&) const = default;

 private:
  CopyOnWrite<std::vector<Entry>> entries_;
};

}  // namespace schedlint
