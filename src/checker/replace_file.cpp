#include "checker/replace_file.h"
#include "process/interrupts.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <fstream>
#include <random>

namespace schedlint::checker {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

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

std::error_code replace_file(const fs::path& file, std::string_view bytes,
                             const std::function<bool()>& may_replace) {
  struct stat old{};
  const bool exists = stat(file.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) return last_error();
  const std::error_code canceled = std::make_error_code(std::errc::operation_canceled);
  const auto write_in_place = [&] {
    if (!may_replace()) return canceled;
    return write_to(file, bytes) ? std::error_code() : last_error();
  };
  if (exists && (!S_ISREG(old.st_mode) || (fs::is_symlink(file) && names_a_descriptor(file))))
    return write_in_place();
  if (exists && access(file.c_str(), W_OK) != 0) return last_error();
  if (fs::is_symlink(file))
    return replace_file(file.parent_path() / fs::read_symlink(file), bytes, may_replace);

  const auto deferral = process::defer_interrupts();  // Until the temporary file is gone.
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);        // The write then fails, and says why.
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
  const bool is_canceled = is_done && !may_replace();
  is_done = is_done && !is_canceled && rename(scratch.c_str(), file.c_str()) == 0;
  const std::error_code error = is_done ? std::error_code() : is_canceled ? canceled : last_error();
  close(descriptor);
  if (!is_done) unlink(scratch.c_str());
  return exists && cannot_be_replaced(error.value()) ? write_in_place() : error;
}

std::optional<InputError> write_file(const std::string& path, const std::string& text) {
  const std::error_code error = replace_file(path, text);
  if (!error) return std::nullopt;
  return InputError{.file = path, .message = "cannot be written: " + error.message()};
}

}  // namespace schedlint::checker
