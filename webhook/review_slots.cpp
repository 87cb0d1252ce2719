#include "webhook/review_slots.h"

namespace schedlint::webhook {

ReviewSlots::Turn::Turn(ReviewSlots& slots, net::Clock::time_point deadline) : slots_(slots) {
  std::unique_lock lock(slots.mutex_);
  if (slots.free_ > 0) {
    --slots.free_;
    has_slot_ = true;
    return;
  }
  const auto place = slots.queue_.insert(slots.queue_.end(), this);
  if (!called_.wait_until(lock, deadline, [&] { return has_slot_; })) slots.queue_.erase(place);
}

bool ReviewSlots::is_idle() {
  const std::scoped_lock lock(mutex_);
  return free_ == count_;
}

ReviewSlots::Turn::~Turn() {
  if (!has_slot_) return;
  const std::scoped_lock lock(slots_.mutex_);
  if (slots_.queue_.empty()) {
    ++slots_.free_;
    return;
  }
  Turn& next = *slots_.queue_.front();
  slots_.queue_.pop_front();
  next.has_slot_ = true;
  next.called_.notify_one();
}

}  // namespace schedlint::webhook
