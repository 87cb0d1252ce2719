#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace schedlint::cli {

/// A line on standard error that says what is being done, and for how long. It appears after a
/// second, and is wiped at the end.
class ProgressLine {
 public:
  explicit ProgressLine(bool on_terminal);

  /// Nothing keeps the line free, as a login plugin may need it for a prompt.
  void say(std::string activity);

 private:
  void keep_showing(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any stopped_;
  std::string activity_ = "reading";
  bool is_shown_ = false;
  std::jthread painter_;
};

}  // namespace schedlint::cli
