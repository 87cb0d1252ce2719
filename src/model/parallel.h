#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace schedlint {

/// How many cores this process may run on.
unsigned usable_cores();

/// Calls `work` with each index below `count`, on at most one thread for each core.
template <typename Work>
void in_parallel(size_t count, size_t most_threads, const Work& work) {
  std::atomic<size_t> next = 0;
  const auto take_turns = [&] {
    for (size_t index = next++; index < count; index = next++) work(index);
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min({count, most_threads, size_t{usable_cores()}}))
    helpers.push_back(std::async(std::launch::async, take_turns));
  take_turns();
  for (std::future<void>& helper : helpers) helper.get();
}

/// Calls `make` with each index as `in_parallel` does. Meanwhile it hands the results to `take`, in
/// order and on one thread at a time.
template <typename Make, typename Take>
void in_parallel_then_in_order(size_t count, const Make& make, const Take& take) {
  std::vector<std::optional<std::invoke_result_t<Make, size_t>>> made(count);
  std::mutex mutex;
  size_t taken = 0;
  bool is_taking = false;
  in_parallel(count, count, [&](size_t index) {
    auto result = make(index);
    std::unique_lock lock(mutex);
    made[index] = std::move(result);
    if (std::exchange(is_taking, true)) return;
    for (; taken < count && made[taken]; ++taken) {
      lock.unlock();
      take(taken, std::move(*made[taken]));
      lock.lock();
    }
    is_taking = false;
  });
}

}  // namespace schedlint
