#include "model/symbol.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <mutex>
#include <vector>

namespace schedlint {

struct alignas(64) Symbol::Table {
  std::mutex mutex;
  boost::unordered_flat_map<std::string_view, Entry*, std::hash<std::string_view>> entries;
};

// Several tables, so that threads seldom wait for each other.
std::array<Symbol::Table, Symbol::kTables>& Symbol::tables() {
  static auto* const all =
      new std::array<Table, kTables>;  // Never destroyed: static symbols may outlive it.
  return *all;
}

Symbol::Table& Symbol::table_for(std::string_view text) {
  return tables()[(text.size() * 7 + static_cast<unsigned char>(text.back())) % kTables];
}

Symbol::Symbol(std::string_view text) {
  if (text.empty()) return;
  if (frees_unused) {
    entry_ = intern(text);
    return;
  }
  constexpr size_t kRemembered = 16384;
  // An entry that is never freed can be remembered, and found again with no lock.
  thread_local std::vector<Entry*> recent(kRemembered);
  const size_t hash = std::hash<std::string_view>()(text);
  Entry*& known = recent[hash % kRemembered];
  if (known == nullptr || known->hash != hash || known->text != text) known = intern(text);
  entry_ = known;
}

Symbol::Entry* Symbol::intern(std::string_view text) {
  Table& all = table_for(text);
  const std::scoped_lock lock(all.mutex);
  if (const auto found = all.entries.find(text); found != all.entries.end()) {
    found->second->users.fetch_add(1, std::memory_order_relaxed);
    return found->second;
  }
  auto* entry = new Entry{{1}, std::hash<std::string_view>()(text), std::string(text)};
  all.entries.emplace(entry->text, entry);
  return entry;
}

void Symbol::release(Entry* entry) {
  size_t users = entry->users.load(std::memory_order_relaxed);
  while (users > 1) {
    if (entry->users.compare_exchange_weak(users, users - 1, std::memory_order_acq_rel)) return;
  }
  // The last user leaves under the lock, so that a lookup cannot revive a freed entry.
  Table& all = table_for(entry->text);
  const std::scoped_lock lock(all.mutex);
  if (entry->users.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    all.entries.erase(entry->text);
    delete entry;
  }
}

size_t Symbol::interned() {
  size_t count = 0;
  for (Table& table : tables()) {
    const std::scoped_lock lock(table.mutex);
    count += table.entries.size();
  }
  return count;
}

}  // namespace schedlint
