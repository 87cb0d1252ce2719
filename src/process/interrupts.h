#pragma once

#include <functional>
#include <list>
#include <shared_mutex>

/// SIGINT, SIGTERM, SIGHUP and SIGQUIT still end the process, but not before it has tidied up.
namespace schedlint::process {

/// While this lives, an interrupt first calls `tidy_up`, on another thread. The newest goes first.
class OnInterrupt {
 public:
  explicit OnInterrupt(std::function<void()> tidy_up);
  OnInterrupt(const OnInterrupt&) = delete;
  OnInterrupt& operator=(const OnInterrupt&) = delete;
  ~OnInterrupt();

 private:
  std::list<std::function<void()>>::iterator place_;
};

/// An interrupt waits while this is held. Hold it to make a file or a process that is to be tidied.
[[nodiscard]] std::shared_lock<std::shared_mutex> defer_interrupts();

}  // namespace schedlint::process
