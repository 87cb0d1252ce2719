#include "read/files.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>

#include "model/collections.h"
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
  const std::string_view tar_magic = bytes.substr(std::min(kTarMagicAt, bytes.size()));
  return tar_magic.starts_with(std::string_view("ustar\0", 6)) ||
         tar_magic.starts_with(std::string_view("ustar  \0", 8)) ||
         std::ranges::any_of(std::array{"\x1F\x8B", "\xFD\x37zXZ", "PK\x03\x04", "\x28\xB5\x2F\xFD",
                                        "BZh9", "7z\xBC\xAF"},
                             [&](const char* magic) { return bytes.starts_with(magic); });
}

FileType classify(bool is_file, bool is_folder, bool exists) {
  if (is_file || is_folder) return is_file ? FileType::File : FileType::Folder;
  return exists ? FileType::Other : FileType::Missing;
}

class Disk final : public FileSystem {
 public:
  Path identity(const Path& path) const override {
    std::error_code unresolved;
    const Path canonical = fs::weakly_canonical(fs::absolute(path, unresolved), unresolved);
    if (unresolved) return path;
    return canonical.has_filename() ? canonical : canonical.parent_path();
  }

  FileType type_of(const Path& path) const override {
    std::error_code absent;
    const fs::file_status status = fs::status(path, absent);
    return classify(fs::is_regular_file(status), fs::is_directory(status), fs::exists(status));
  }

  std::vector<FolderEntry> list(const Path& folder, std::error_code& error) const override {
    std::vector<FolderEntry> found;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      std::error_code gone;  // An entry knows its type without a `stat`, unless it is a link.
      found.push_back(
          {entry->path(),
           classify(entry->is_regular_file(gone), entry->is_directory(gone), entry->exists(gone)),
           entry->is_symlink(gone)});
    }
    std::ranges::sort(found, {}, [](const FolderEntry& one) -> auto& { return one.path.native(); });
    return found;
  }

  Bytes read(const Path& path, size_t most_bytes, ReadMode mode,
             std::error_code& error) const override {
    const auto fail = [&](int code) {
      error.assign(code, std::generic_category());
      return Bytes();
    };
    std::error_code unsized;
    const size_t stated = fs::file_size(path, unsized);
    if (unsized && mode == ReadMode::Regular) return fail(unsized.value());
    if (!unsized && stated > most_bytes) return fail(EFBIG);
    const std::unique_ptr<std::FILE, FileCloser> file(
        path.native() == "-" && mode != ReadMode::Regular ? stdin : std::fopen(path.c_str(), "rb"));
    if (!file) return fail(errno);

    // Copying a large snapshot would take a fifth of the run.
    constexpr size_t kWorthMapping = size_t{16} << 20U;
    void* mapped = mode != ReadMode::Mapped || unsized || stated < kWorthMapping
                       ? MAP_FAILED
                       : mmap(nullptr, stated, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
    if (mapped != MAP_FAILED) {
      return {{static_cast<const char*>(mapped), stated},
              std::shared_ptr<void>(mapped, [stated](void* start) { munmap(start, stated); })};
    }
    std::string bytes;
    if (!unsized) bytes.reserve(stated);
    std::array<char, size_t{1} << 14U> chunk{};
    while (std::feof(file.get()) == 0) {
      const size_t got = std::fread(chunk.data(), 1, chunk.size(), file.get());
      if (std::ferror(file.get()) != 0) return fail(errno);
      if (bytes.size() + got > most_bytes) return fail(EFBIG);
      bytes.append(chunk.data(), got);
    }
    return Bytes::of(std::move(bytes));
  }
};

}  // namespace

Bytes Bytes::of(std::string bytes) {
  const auto kept = std::make_shared<const std::string>(std::move(bytes));
  return {*kept, kept};
}

std::vector<FolderEntry> FileSystem::entries(const Path& folder) const {
  std::error_code ignored;
  return list(folder, ignored);
}

std::vector<std::string> FileSystem::files_below(const Path& folder, std::error_code& error) const {
  std::vector<std::string> files;
  for (const FolderEntry& entry : list(folder, error)) {
    if (entry.type == FileType::File) files.push_back(entry.path);
    if (entry.is_folder() && !entry.is_link && !error)
      append(files, files_below(entry.path, error));
  }
  return files;
}

SourceTextPtr FileSystem::load(const std::string& path, size_t most_bytes,
                               std::vector<InputError>& errors, ReadMode mode) const {
  const std::string name = path == "-" ? std::string(kStandardInput) : path;
  std::error_code error;
  const Bytes bytes = read(path, most_bytes, mode, error);
  if (!error && !is_archive(bytes.view))
    return std::make_shared<const SourceText>(name, bytes.view, bytes.owner);
  errors.push_back(
      {.file = name,
       .message = !error ? "is an archive"
                  : error == std::errc::file_too_large
                      ? fmt::format("is larger than the limit of {} MiB", most_bytes >> 20U)
                      : "cannot be read: " + error.message(),
       .help = !error ? "unpack it, and name the folder" : ""});
  return nullptr;
}

SourceTextPtr FileSystem::load_if_readable(const std::string& path) const {
  std::vector<InputError> ignored;
  return load(path, limits::kManifestBytes, ignored, ReadMode::Regular);
}

const FileSystem& disk() {
  static const Disk kDisk;
  return kDisk;
}

EditedFiles::EditedFiles(const FileSystem& under, const Edits& edits) : under_(under) {
  for (const auto& [file, content] : edits) edited_[under.identity(file)] = Bytes::of(content);
}

Bytes EditedFiles::read(const Path& file, size_t most_bytes, ReadMode mode,
                        std::error_code& error) const {
  const auto found = edited_.empty() ? edited_.end() : edited_.find(identity(file));
  return found != edited_.end() ? found->second : under_.read(file, most_bytes, mode, error);
}

}  // namespace schedlint::read
