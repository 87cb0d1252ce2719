#include "cli/progress.h"

#include <fmt/format.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <utility>

namespace schedlint::cli {
namespace {

void paint(const std::string& line) {
  std::ignore = std::fputs(fmt::format("\r{:<60.60}\r", line).c_str(), stderr);
}

}  // namespace

ProgressLine::ProgressLine(bool on_terminal) {
  if (on_terminal)
    painter_ = std::jthread([this](const std::stop_token& stop) { keep_showing(stop); });
}

void ProgressLine::say(std::string activity) {
  const std::scoped_lock lock(mutex_);
  activity_ = std::move(activity);
  if (activity_.empty() && std::exchange(is_shown_, false)) paint("");
}

void ProgressLine::keep_showing(const std::stop_token& stop) {
  using namespace std::chrono_literals;
  // Signals are for the main thread, which holds them back while it replaces a file.
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);

  const auto began = std::chrono::steady_clock::now();

  std::unique_lock lock(mutex_);
  while (!stopped_.wait_for(lock, stop, is_shown_ ? 200ms : 1000ms,
                            [&] { return stop.stop_requested(); })) {
    if (activity_.empty()) continue;
    paint(fmt::format("{} ({} s)", activity_, (std::chrono::steady_clock::now() - began) / 1s));
    is_shown_ = true;
  }
  if (is_shown_) paint("");
}

}  // namespace schedlint::cli
