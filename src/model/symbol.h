#pragma once

#include <array>
#include <atomic>
#include <compare>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace schedlint {

/// An interned string. Equality is a pointer comparison, and the text is freed with its last user.
class Symbol {
 public:
  Symbol() = default;
  explicit Symbol(std::string_view text);
  Symbol(const Symbol& other) noexcept : entry_(other.entry_) {
    if (is_counted()) entry_->users.fetch_add(1, std::memory_order_relaxed);
  }
  Symbol(Symbol&& other) noexcept : entry_(std::exchange(other.entry_, nullptr)) {}
  Symbol& operator=(Symbol other) noexcept {
    std::swap(entry_, other.entry_);
    return *this;
  }
  ~Symbol() {
    if (is_counted()) release(entry_);
  }

  std::string_view view() const { return entry_ != nullptr ? entry_->text : std::string_view(); }
  std::string str() const { return std::string(view()); }
  bool empty() const { return entry_ == nullptr; }
  size_t hash() const { return entry_ != nullptr ? entry_->hash : 0; }

  bool operator==(const Symbol& other) const { return entry_ == other.entry_; }
  bool operator==(std::string_view text) const { return view() == text; }
  /// Orders by text, so that no output depends on an address.
  std::strong_ordering operator<=>(std::string_view text) const { return view() <=> text; }
  std::strong_ordering operator<=>(const Symbol& other) const {
    return entry_ == other.entry_ ? std::strong_ordering::equal : view() <=> other.view();
  }

  /// How many distinct strings are held at this moment.
  static size_t interned();
  /// From now on no text is freed, which spares a short-lived process the counting of users. Call
  /// it before any thread starts.
  static void keep_all() { frees_unused = false; }

 private:
  struct Entry {
    std::atomic<size_t> users;
    size_t hash;
    std::string text;
  };
  struct Table;

  static constexpr size_t kTables = 64;

  static std::array<Table, kTables>& tables();
  static Table& table_for(std::string_view text);
  static Entry* intern(std::string_view text);
  static void release(Entry* entry);

  bool is_counted() const { return frees_unused && entry_ != nullptr; }

  static inline bool frees_unused = true;

  Entry* entry_ = nullptr;
};

inline size_t mix_hash(size_t seed, size_t value) {
  return (seed ^ value) * 0x9E3779B97F4A7C15ULL + (seed >> 29U);
}

}  // namespace schedlint

template <>
struct std::hash<schedlint::Symbol> {
  // Not noexcept, which makes the standard tables store each hash rather than fetch it again.
  size_t operator()(const schedlint::Symbol& symbol) const { return symbol.hash(); }
};
