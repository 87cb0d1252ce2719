#include "process/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

#include "model/text.h"
#include "process/interrupts.h"

extern char** environ;  // Only glibc declares it.

namespace schedlint::process {
namespace {

class Pipe {
 public:
  Pipe() {
    if (pipe(ends_.data()) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    for (const int end : ends_) fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() { std::ranges::for_each(ends_, close); }

  int reading_end() const { return ends_[0]; }
  int writing_end() const { return ends_[1]; }
  void close_writing_end() { close(std::exchange(ends_[1], -1)); }

 private:
  std::array<int, 2> ends_{};
};

std::vector<std::string> environment_with(const std::map<std::string, std::string>& added) {
  std::vector<std::string> all;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!added.contains(std::string(split(*entry, "=").front()))) all.emplace_back(*entry);
  }
  for (const auto& [name, value] : added) all.push_back(fmt::format("{}={}", name, value));
  return all;
}

std::vector<char*> null_ended(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

/// An errno.
int spawn(const Command& command, const Pipe& out, const Pipe& err, pid_t& child) {
  std::vector<std::string> words = command.words;
  std::vector<std::string> environment = environment_with(command.environment);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, out.writing_end(), STDOUT_FILENO);
  if (!command.shares_stderr)
    posix_spawn_file_actions_adddup2(&actions, err.writing_end(), STDERR_FILENO);
  // Standard input may be carrying manifests.
  if (!command.shares_stdin)
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none_blocked;
  sigemptyset(&none_blocked);
  posix_spawnattr_setsigmask(&attributes, &none_blocked);
  posix_spawnattr_setflags(&attributes, command.may_prompt
                                            ? POSIX_SPAWN_SETSIGMASK
                                            : POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
  const int failure = posix_spawnp(&child, words.front().c_str(), &actions, &attributes,
                                   null_ended(words).data(), null_ended(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return failure;
}

/// Sets the failure if it has to give up.
void read_to_end(const Command& command, const Pipe& out, const Pipe& err,
                 const std::stop_token& stop, Result& result) {
  const auto deadline = std::chrono::steady_clock::now() + command.time;
  std::array<pollfd, 2> watched{{{out.reading_end(), POLLIN, 0}, {err.reading_end(), POLLIN, 0}}};
  std::array<char, size_t{1} << 16U> chunk{};
  while (watched[0].fd >= 0 || watched[1].fd >= 0) {
    if (result.out.size() + result.err.size() > command.most_bytes) {
      result.failure =
          fmt::format("it printed more than the limit of {} MiB", command.most_bytes >> 20U);
    } else if (stop.stop_requested() || std::chrono::steady_clock::now() > deadline) {
      result.failure = fmt::format("it did not end within {} s", command.time.count());
    }
    if (!result.failure.empty()) return;
    if (poll(watched.data(), watched.size(), 100) <= 0) continue;
    for (pollfd& one : watched) {
      if (one.revents == 0) continue;
      const ssize_t got = read(one.fd, chunk.data(), chunk.size());
      if (got <= 0) one.fd = -1;
      (&one == watched.data() ? result.out : result.err)
          .append(chunk.data(), static_cast<size_t>(std::max<ssize_t>(got, 0)));
    }
  }
}

}  // namespace

Result run(const Command& command, const std::stop_token& stop) {
  Pipe out;
  Pipe err;
  pid_t child = 0;
  std::shared_lock deferral = defer_interrupts();
  if (const int failure = spawn(command, out, err, child); failure != 0)
    return {.failure = std::generic_category().message(failure), .not_found = failure == ENOENT};
  // A launcher such as a version shim has children of its own.
  const auto end_child = [&] { kill(command.may_prompt ? child : -child, SIGKILL); };
  const OnInterrupt on_interrupt([&] {
    end_child();
    waitpid(child, nullptr, 0);
  });
  deferral.unlock();
  out.close_writing_end();
  err.close_writing_end();
  Result result;
  read_to_end(command, out, err, stop, result);
  if (!result.failure.empty()) end_child();
  int status = 0;
  waitpid(child, &status, 0);
  if (result.failure.empty() && status != 0) {
    result.failure = WIFEXITED(status) ? fmt::format("it ended with status {}", WEXITSTATUS(status))
                                       : fmt::format("it was ended by signal {}", WTERMSIG(status));
  }
  return result;
}

}  // namespace schedlint::process
