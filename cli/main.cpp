#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <system_error>

#include "cli/commands.h"
#include "model/text.h"
#include "webhook/serve.h"

#ifdef __GLIBC__
#include <malloc.h>
#include <nss.h>
#endif

namespace {

bool wants_colour(int descriptor) {
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(descriptor) == 1 && (refusal == nullptr || *refusal == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

bool write_all(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

int fail(const std::string& message) {
  write_all(stderr, "error: " + message + "\n");
  return schedlint::cli::kBadUsageOrInput;
}

}  // namespace

int main(int argc, char** argv) try {
  const bool is_server = argc > 1 && std::string_view(argv[1]) == "serve";
  if (!is_server) schedlint::Symbol::keep_all();
#ifdef __GLIBC__
  // Left to itself, glibc stops mapping large blocks once it has freed one. Each page of a list
  // would then leave a hole of megabytes in its thread's heap.
  mallopt(M_MMAP_THRESHOLD, 256 << 10);
  mallopt(M_TRIM_THRESHOLD, is_server ? 1 << 20 : 32 << 20);
  if (!is_server) mallopt(M_TOP_PAD, 4 << 20);  // Fewer system calls as the heap grows.
  // It would go by the host's cores, and not by the container's.
  if (is_server) mallopt(M_ARENA_MAX, 4);
#endif
#if defined(__GLIBC__) && defined(SCHEDLINT_STATIC_LIBC)
  // These two are built in. Any other that nsswitch.conf names is a module for another C library.
  __nss_configure_lookup("hosts", "files dns");
  __nss_configure_lookup("services", "files");
#endif

  const schedlint::cli::Outcome outcome = schedlint::cli::run(
      {argv + 1, argv + argc},
      {{wants_colour(STDOUT_FILENO)}, {wants_colour(STDERR_FILENO)}, isatty(STDERR_FILENO) == 1});
  if (outcome.serve) schedlint::webhook::serve(*outcome.serve);
  write_all(stderr, outcome.err);
  if (write_all(stdout, outcome.out)) std::exit(outcome.status);  // Leaves `outcome` unfreed.
  return fail("cannot write the report: " + std::generic_category().message(errno));
} catch (const std::bad_alloc&) {
  return fail("out of memory");
} catch (const std::runtime_error& error) {
  return fail(schedlint::printable(error.what()));
} catch (const std::exception& error) {
  return fail(std::string("internal error: ") + error.what());
}
