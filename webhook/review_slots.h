#pragma once

#include <condition_variable>
#include <list>
#include <mutex>

#include "net/stream.h"

namespace schedlint::webhook {

/// Bounds the reviews in progress, and with them the memory that a burst takes. First come, first
/// served.
class ReviewSlots {
 public:
  /// Holds a slot, unless none came free before the deadline.
  class Turn {
   public:
    Turn(ReviewSlots& slots, net::Clock::time_point deadline);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

    bool has_slot() const { return has_slot_; }

   private:
    ReviewSlots& slots_;
    std::condition_variable called_;
    bool has_slot_ = false;
  };

  explicit ReviewSlots(size_t count) : count_(count), free_(count) {}

  bool is_idle();

 private:
  std::mutex mutex_;
  size_t count_;
  size_t free_;
  std::list<Turn*> queue_;
};

}  // namespace schedlint::webhook
