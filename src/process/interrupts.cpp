#include "process/interrupts.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <system_error>
#include <thread>

namespace schedlint::process {
namespace {

/// A signal handler may do little more than write to a pipe, so a thread does the rest.
std::array<int, 2> signal_pipe;

void pass_signal_on(int signal) {
  const int interrupted_errno = errno;
  std::ignore = write(signal_pipe[1], &signal, sizeof signal);
  errno = interrupted_errno;
}

struct Interrupts {
  Interrupts() {
    if (pipe(signal_pipe.data()) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    for (const int end : signal_pipe) fcntl(end, F_SETFD, FD_CLOEXEC);
    std::thread([this] { await_one(); }).detach();
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
      // A signal that the caller ignores, as `nohup` does, stays ignored.
      if (std::signal(signal, pass_signal_on) == SIG_IGN)
        std::ignore = std::signal(signal, SIG_IGN);
    }
  }

  /// Keeps both locks, so that no other thread makes anything more or ends the process first.
  void await_one() {
    int signal = 0;
    while (read(signal_pipe[0], &signal, sizeof signal) < 0) continue;
    deferral.lock();
    mutex.lock();
    for (const std::function<void()>& tidy_up : tasks) tidy_up();
    std::ignore = std::signal(signal, SIG_DFL);
    kill(getpid(), signal);
  }

  std::shared_mutex deferral;
  std::mutex mutex;
  std::list<std::function<void()>> tasks;
};

Interrupts& interrupts() {
  static auto* const kOnly = new Interrupts;  // Never freed, since its thread outlives `main`.
  return *kOnly;
}

}  // namespace

OnInterrupt::OnInterrupt(std::function<void()> tidy_up) {
  const std::scoped_lock lock(interrupts().mutex);
  place_ = interrupts().tasks.insert(interrupts().tasks.begin(), std::move(tidy_up));
}

OnInterrupt::~OnInterrupt() {
  const std::scoped_lock lock(interrupts().mutex);
  interrupts().tasks.erase(place_);
}

std::shared_lock<std::shared_mutex> defer_interrupts() {
  return std::shared_lock(interrupts().deferral);
}

}  // namespace schedlint::process
