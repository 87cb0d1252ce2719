#include "kube/watch_position.h"

namespace schedlint::kube {

void WatchPosition::start_list() {
  const std::scoped_lock lock(mutex_);
  state_ = State::Listing;
}

void WatchPosition::finish_list(std::optional<int64_t> revision) {
  const std::scoped_lock lock(mutex_);
  state_ = revision ? State::Watching : State::Unlistable;
  revision_ = revision.value_or(0);
  moved_.notify_all();
}

void WatchPosition::advance_to(int64_t revision) {
  const std::scoped_lock lock(mutex_);
  revision_ = revision;
  moved_.notify_all();
}

void WatchPosition::count(const Symbol& ns, int64_t change) {
  const std::scoped_lock lock(mutex_);
  total_ += change;
  counts_[ns] += change;
  if (counts_[ns] == 0) counts_.erase(ns);
}

void WatchPosition::rest(net::Clock::duration time, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  moved_.wait_for(lock, stop, time, [&] { return state_ != State::Unlistable; });
}

/// A quiet watch never reaches the store's revision, since that also counts the writes to other
/// kinds. But once it has delivered the newest object, it lacks at most deletions, and the count
/// shows those.
bool WatchPosition::holds(const Census& census, const Symbol& ns) const {
  if (state_ != State::Watching) return false;
  const auto in_namespace = counts_.find(ns);
  const int64_t delivered = ns.empty()                      ? total_
                            : in_namespace != counts_.end() ? in_namespace->second
                                                            : 0;
  return revision_ >= census.revision || (census.is_complete && revision_ >= census.newest &&
                                          delivered == static_cast<int64_t>(census.count));
}

bool WatchPosition::await(const std::optional<Census>& census, const Symbol& ns,
                          const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kQuiet(250);
  std::unique_lock lock(mutex_);
  if (!census) return moved_.wait(lock, stop, [&] { return state_ == State::Unlistable; });
  if (state_ == State::Unlistable) {  // It has just been installed, or allowed.
    state_ = State::Listing;
    moved_.notify_all();
  }
  do {
    const int64_t before = revision_;
    if (moved_.wait_for(lock, stop, kQuiet, [&] { return holds(*census, ns); })) return true;
    // To list all of a large kind would take longer than a review may. The server had queued
    // every earlier event when it answered, so a watch that stays quiet has none.
    if (!census->is_complete && state_ == State::Watching && revision_ == before &&
        revision_ >= census->newest)
      return !stop.stop_requested();
  } while (!stop.stop_requested());
  return false;
}

}  // namespace schedlint::kube
