#pragma once

#include <string>
#include <vector>

#include "project/layout.h"
#include "project/render/scratch.h"

namespace schedlint::project {

/// The repository at the merge base of HEAD and `ref`, under today's paths. Files outside the
/// repository, and those of `.git`, are today's. The user's index and work tree are left alone.
class BaseTree final : public FileSystem {
 public:
  /// The `vendored` folders are also today's if the commit has nothing in them, as with a
  /// submodule or a cache. Throws std::runtime_error.
  BaseTree(const std::string& ref, const std::vector<Path>& vendored);

  /// The files that differ in the work tree, and those that are new or gone.
  std::vector<std::string> changed_files() const;

  /// Follows the commit's links, and not today's. Empty for a loop.
  Path identity(const Path& path) const override;
  read::FileType type_of(const Path& path) const override;
  std::vector<read::FolderEntry> list(const Path& folder, std::error_code& error) const override;
  read::Bytes read(const Path& file, size_t most_bytes, read::ReadMode mode,
                   std::error_code& error) const override;

 private:
  std::string git(const std::vector<std::string>& words, std::string_view purpose,
                  const Path& index = {}) const;
  void copy_filtered_files(const std::vector<std::string>& changed) const;
  /// Where on the disk the bytes of an identity are.
  Path stored(const Path& file) const;

  Path repository_;
  std::vector<Path> todays_;
  std::vector<std::string> filters_;  ///< Those of git's configuration, such as `lfs`.
  std::string commit_;
  Scratch scratch_;  ///< Holds a checkout of the commit.
};

}  // namespace schedlint::project
