#include "read/files.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "model/text.h"
#include "read/limits.h"

namespace schedlint::read {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
  void operator()(std::FILE* file) const {
    if (file != stdin) static_cast<void>(std::fclose(file));
  }
};

bool is_archive(std::string_view bytes) {
  constexpr size_t kTarMagicAt = 257;
  return (bytes.size() > kTarMagicAt &&
          bytes.substr(kTarMagicAt).starts_with(std::string_view("ustar\0", 6))) ||
         (bytes.size() > kTarMagicAt &&
          bytes.substr(kTarMagicAt).starts_with(std::string_view("ustar  \0", 8))) ||
         std::ranges::any_of(std::array{"\x1F\x8B", "\xFD\x37zXZ", "PK\x03\x04", "\x28\xB5\x2F\xFD",
                                        "BZh9", "7z\xBC\xAF"},
                             [&](const char* magic) { return bytes.starts_with(magic); });
}

SourceTextPtr read_file(const std::string& path, size_t most_bytes, bool may_map,
                        std::vector<InputError>& errors) {
  const std::string name = path == "-" ? std::string(kStandardInput) : path;
  const auto fail = [&](std::string message) {
    errors.push_back({.file = name, .message = std::move(message)});
    return nullptr;
  };
  const auto text_of = [&](std::string_view bytes,
                           std::shared_ptr<const void> owner) -> SourceTextPtr {
    if (!is_archive(bytes))
      return std::make_shared<const SourceText>(name, bytes, std::move(owner));
    errors.push_back(
        {.file = name, .message = "is an archive", .help = "unpack it, and name the folder"});
    return nullptr;
  };
  const auto unreadable = [&] {
    return fail("cannot be read: " + std::generic_category().message(errno));
  };
  const std::unique_ptr<std::FILE, FileCloser> file(path == "-" ? stdin
                                                                : std::fopen(path.c_str(), "rb"));
  if (!file) return unreadable();

  std::error_code unsized;
  const size_t stated = fs::file_size(path, unsized);
  bool too_large = !unsized && stated > most_bytes;
  // Copying a large snapshot would take a fifth of the run.
  constexpr size_t kWorthMapping = size_t{16} << 20U;
  void* mapped = !may_map || unsized || too_large || stated < kWorthMapping
                     ? MAP_FAILED
                     : mmap(nullptr, stated, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
  if (mapped != MAP_FAILED) {
    return text_of(std::string_view(static_cast<const char*>(mapped), stated),
                   std::shared_ptr<void>(mapped, [stated](void* start) { munmap(start, stated); }));
  }
  std::string bytes;
  if (!unsized && !too_large) bytes.reserve(stated);
  std::array<char, size_t{1} << 16U> chunk{};
  while (!too_large && std::feof(file.get()) == 0) {
    const size_t got = std::fread(chunk.data(), 1, chunk.size(), file.get());
    if (std::ferror(file.get()) != 0) return unreadable();
    too_large = bytes.size() + got > most_bytes;
    if (!too_large) bytes.append(chunk.data(), got);
  }
  if (too_large) return fail(fmt::format("is larger than the limit of {} MiB", most_bytes >> 20U));
  const auto owner = std::make_shared<const std::string>(std::move(bytes));
  return text_of(*owner, owner);
}

}  // namespace

SourceTextPtr load_file(const std::string& path, size_t most_bytes,
                        std::vector<InputError>& errors) {
  return read_file(path, most_bytes, false, errors);
}

SourceTextPtr map_file(const std::string& path, size_t most_bytes,
                       std::vector<InputError>& errors) {
  return read_file(path, most_bytes, true, errors);
}

SourceTextPtr load_if_readable(const std::string& path) {
  // Nobody may ever write to a pipe, and one that was written to has been read.
  std::error_code absent;
  if (!fs::is_regular_file(path, absent)) return nullptr;
  std::vector<InputError> ignored;
  return load_file(path, limits::kManifestBytes, ignored);
}

}  // namespace schedlint::read
