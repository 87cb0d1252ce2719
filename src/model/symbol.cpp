#include "model/symbol.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <mutex>

namespace schedlint {

struct Symbol::Table {
  std::mutex mutex;
  boost::unordered_flat_map<std::string_view, Entry*, std::hash<std::string_view>> entries;
};

Symbol::Table& Symbol::table() {
  static auto* const table = new Table;  // Never destroyed: static symbols may outlive it.
  return *table;
}

Symbol::Symbol(std::string_view text) {
  if (text.empty()) return;
  Table& all = table();
  const std::scoped_lock lock(all.mutex);
  if (const auto found = all.entries.find(text); found != all.entries.end()) {
    entry_ = found->second;
    entry_->users.fetch_add(1, std::memory_order_relaxed);
    return;
  }
  entry_ = new Entry{{1}, std::hash<std::string_view>()(text), std::string(text)};
  all.entries.emplace(entry_->text, entry_);
}

void Symbol::release(Entry* entry) {
  size_t users = entry->users.load(std::memory_order_relaxed);
  while (users > 1) {
    if (entry->users.compare_exchange_weak(users, users - 1, std::memory_order_acq_rel)) return;
  }
  // The last user leaves under the lock, so that a lookup cannot revive a freed entry.
  Table& all = table();
  const std::scoped_lock lock(all.mutex);
  if (entry->users.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    all.entries.erase(entry->text);
    delete entry;
  }
}

size_t Symbol::interned() {
  const std::scoped_lock lock(table().mutex);
  return table().entries.size();
}

}  // namespace schedlint
