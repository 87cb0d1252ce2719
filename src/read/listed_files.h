#pragma once

#include <shared_mutex>
#include <unordered_map>

#include "read/files.h"

namespace schedlint::read {

/// Another file system, which is not asked again about the paths that its listings have shown. To
/// resolve a path on the disk takes a system call for each of its parts.
class ListedFiles final : public FileSystem {
 public:
  explicit ListedFiles(const FileSystem& under)
      : under_(under), working_folder_(under.identity(".")) {}

  Path identity(const Path& path) const override;
  FileType type_of(const Path& path) const override;
  std::vector<FolderEntry> list(const Path& folder, std::error_code& error) const override;
  Bytes read(const Path& file, size_t most_bytes, ReadMode mode,
             std::error_code& error) const override {
    return under_.read(file, most_bytes, mode, error);
  }

 private:
  /// The identity and the type, unless the path leads through a link or through what was not
  /// listed.
  std::optional<std::pair<std::string, FileType>> recall(const Path& path) const;

  const FileSystem& under_;
  std::string working_folder_;
  mutable std::shared_mutex mutex_;
  mutable std::unordered_map<std::string, FileType> types_;  ///< By identity.
};

}  // namespace schedlint::read
