#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

namespace schedlint::webhook {

/// A value built from text that may change. Readers keep the one that they were given.
template <typename Text, typename Value>
class Reloadable {
 public:
  using Pointer = std::shared_ptr<Value>;

  Reloadable(std::function<Text()> fetch, std::function<Pointer(const Text&)> build)
      : fetch_(std::move(fetch)), build_(std::move(build)) {}

  /// Null until a reload has succeeded.
  Pointer get() const {
    const std::scoped_lock lock(mutex_);
    return value_;
  }

  /// True if the value changed. If it throws, the old value stays in force. One thread calls it.
  bool reload() {
    Text text = fetch_();
    if (text == loaded_) return false;
    Pointer value = build_(text);
    loaded_ = std::move(text);
    const std::scoped_lock lock(mutex_);
    value_.swap(value);
    return true;
  }

 private:
  std::function<Text()> fetch_;
  std::function<Pointer(const Text&)> build_;
  std::optional<Text> loaded_;
  mutable std::mutex mutex_;
  Pointer value_;
};

}  // namespace schedlint::webhook
