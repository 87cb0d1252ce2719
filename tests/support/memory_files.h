#pragma once

#include <map>
#include <set>

#include "read/files.h"

namespace schedlint::test {

/// Files that are not on the disk. Relative names count from the working folder.
class MemoryFiles final : public read::FileSystem {
 public:
  void write(const Path& name, std::string text) {
    const Path file = identity(name);
    files_[file] = read::Bytes::of(std::move(text));
    for (Path path = file; path.has_relative_path(); path = path.parent_path())
      folders_[path.parent_path()].insert(path.filename());
  }

  Path identity(const Path& path) const override {
    const Path normal = (working_folder_ / path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
  }

  read::FileType type_of(const Path& path) const override {
    if (files_.contains(identity(path))) return read::FileType::File;
    return folders_.contains(identity(path)) ? read::FileType::Folder : read::FileType::Missing;
  }

  std::vector<read::FolderEntry> list(const Path& folder, std::error_code& error) const override {
    std::vector<read::FolderEntry> found;
    if (!is_folder(folder)) {
      error = std::make_error_code(std::errc::not_a_directory);
      return found;
    }
    for (const Path& name : folders_.at(identity(folder)))
      found.push_back({folder / name, type_of(folder / name)});
    return found;
  }

  read::Bytes read(const Path& file, size_t /*most_bytes*/, read::ReadMode /*mode*/,
                   std::error_code& error) const override {
    if (is_file(file)) return files_.at(identity(file));
    error = std::make_error_code(std::errc::no_such_file_or_directory);
    return {};
  }

 private:
  Path working_folder_ = std::filesystem::current_path();
  std::map<Path, read::Bytes> files_;
  std::map<Path, std::set<Path>> folders_;
};

}  // namespace schedlint::test
