#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

#include "kube/resources.h"

namespace schedlint::kube {

/// How far the list and watch of one kind have got. A reflector moves it after each delivery, and
/// other threads wait on it.
class WatchPosition {
 public:
  void start_list();
  /// Nothing for a kind that is forbidden or not installed.
  void finish_list(std::optional<int64_t> revision);
  void advance_to(int64_t revision);
  /// An object has come to the namespace, or gone from it.
  void count(const Symbol& ns, int64_t change);
  /// The pause before another try at a kind that could not be listed. `await` cuts it short.
  void rest(net::Clock::duration time, const std::stop_token& stop);

  /// Waits until all that the census saw has been delivered. False if a stop comes first.
  bool await(const std::optional<Census>& census, const Symbol& ns, const std::stop_token& stop);

 private:
  enum class State : uint8_t { Listing, Watching, Unlistable };

  bool holds(const Census& census, const Symbol& ns) const;

  std::mutex mutex_;
  std::condition_variable_any moved_;
  State state_ = State::Listing;
  int64_t revision_ = 0;
  int64_t total_ = 0;
  std::map<Symbol, int64_t> counts_;
};

}  // namespace schedlint::kube
