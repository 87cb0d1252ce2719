#include "cli/replace_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <fstream>
#include <random>
#include <tuple>

namespace schedlint::cli {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

/// A signal that would end the process waits until the temporary file is gone.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, and says why.
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

bool write_to(const fs::path& file, std::string_view bytes) {
  return static_cast<bool>(std::ofstream(file, std::ios::binary) << bytes << std::flush);
}

/// `/dev/stdout` and `/dev/fd/3` lead to a file that the caller holds open, which must stay that
/// file.
bool names_a_descriptor(const fs::path& file) {
  return file.parent_path() == "/dev" || file.parent_path().filename() == "fd";
}

/// The folder is closed to us, or the file alone is mounted into a container.
bool cannot_be_replaced(int error) {
  return error == EACCES || error == EPERM || error == EROFS || error == EBUSY;
}

}  // namespace

std::error_code replace_file(const fs::path& file, std::string_view bytes) {
  struct stat old{};
  const bool exists = stat(file.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) return last_error();
  const auto write_in_place = [&] {
    return write_to(file, bytes) ? std::error_code() : last_error();
  };
  if (exists && (!S_ISREG(old.st_mode) || (fs::is_symlink(file) && names_a_descriptor(file))))
    return write_in_place();
  if (exists && access(file.c_str(), W_OK) != 0) return last_error();
  if (fs::is_symlink(file)) return replace_file(file.parent_path() / fs::read_symlink(file), bytes);

  const HeldSignals held;
  const fs::path scratch =
      file.parent_path() / fmt::format(".schedlint-{:08x}", std::random_device()());
  const int descriptor =
      open(scratch.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
  if (descriptor < 0) return exists && cannot_be_replaced(errno) ? write_in_place() : last_error();
  bool is_done = write_to(scratch, bytes) && fsync(descriptor) == 0;
  if (is_done && exists) {
    // Only root may give a file away, and only root needs to.
    std::ignore = fchown(descriptor, old.st_uid, old.st_gid);
    is_done = fchmod(descriptor, old.st_mode & 07777U) == 0;
  }
  is_done = is_done && rename(scratch.c_str(), file.c_str()) == 0;
  const std::error_code error = is_done ? std::error_code() : last_error();
  close(descriptor);
  if (!is_done) unlink(scratch.c_str());
  return exists && cannot_be_replaced(error.value()) ? write_in_place() : error;
}

}  // namespace schedlint::cli
