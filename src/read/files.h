#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "read/syntax/source_text.h"

namespace schedlint::read {

/// `Other` is a pipe, a socket or a device.
enum class FileType : uint8_t { Missing, File, Folder, Other };

struct FolderEntry {
  std::filesystem::path path;
  FileType type = FileType::Missing;  ///< For a link, that of its target.
  bool is_link = false;

  bool is_folder() const { return type == FileType::Folder; }
};

struct Bytes {
  std::string_view view;
  std::shared_ptr<const void> owner;

  static Bytes of(std::string bytes);
};

enum class ReadMode : uint8_t {
  Any,      ///< Also a pipe, or standard input for `-`.
  Mapped,   ///< As `Any`, but a large file is not copied, so its bytes change if the file does.
  Regular,  ///< Never opens a pipe, which could wait forever for a writer.
};

/// The user's files: on the disk, at a commit, or with unsaved edits. Any thread may read them.
class FileSystem {
 public:
  using Path = std::filesystem::path;

  virtual ~FileSystem() = default;

  /// The same for every spelling of a path: absolute, and with links resolved.
  virtual Path identity(const Path& path) const = 0;
  /// Follows links.
  virtual FileType type_of(const Path& path) const = 0;
  /// Sorted by name.
  virtual std::vector<FolderEntry> list(const Path& folder, std::error_code& error) const = 0;
  /// More than `most_bytes` gives the error `file_too_large`.
  virtual Bytes read(const Path& file, size_t most_bytes, ReadMode mode,
                     std::error_code& error) const = 0;

  bool exists(const Path& path) const { return type_of(path) != FileType::Missing; }
  bool is_file(const Path& path) const { return type_of(path) == FileType::File; }
  bool is_folder(const Path& path) const { return type_of(path) == FileType::Folder; }
  /// Empty for a folder that cannot be read.
  std::vector<FolderEntry> entries(const Path& folder) const;
  /// The regular files at any depth. Links to folders are not followed.
  std::vector<std::string> files_below(const Path& folder, std::error_code& error) const;
  /// Null after an error.
  SourceTextPtr load(const std::string& path, size_t most_bytes, std::vector<InputError>& errors,
                     ReadMode mode = ReadMode::Any) const;
  /// For a manifest whose faults another reader reports. Null unless a regular file can be read.
  SourceTextPtr load_if_readable(const std::string& path) const;
};

const FileSystem& disk();

/// The new contents of files.
using Edits = std::map<std::filesystem::path, std::string>;

/// Another file system, with other contents in some of its files.
class EditedFiles final : public FileSystem {
 public:
  EditedFiles(const FileSystem& under, const Edits& edits);

  /// Takes an identity.
  bool is_edited(const Path& file) const { return edited_.contains(file); }

  Path identity(const Path& path) const override { return under_.identity(path); }
  FileType type_of(const Path& path) const override { return under_.type_of(path); }
  std::vector<FolderEntry> list(const Path& folder, std::error_code& error) const override {
    return under_.list(folder, error);
  }
  Bytes read(const Path& file, size_t most_bytes, ReadMode mode,
             std::error_code& error) const override;

 private:
  const FileSystem& under_;
  std::map<Path, Bytes> edited_;
};

}  // namespace schedlint::read
