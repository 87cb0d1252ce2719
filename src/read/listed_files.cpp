#include "read/listed_files.h"

#include <mutex>

#include "model/text.h"

namespace schedlint::read {

std::optional<std::pair<std::string, FileType>> ListedFiles::recall(const Path& path) const {
  if (path.empty()) return std::nullopt;
  std::string resolved = path.is_absolute() || working_folder_ == "/" ? "" : working_folder_;
  FileType type = FileType::Folder;
  const std::shared_lock lock(mutex_);
  for (const std::string_view part : split(path.native(), "/")) {
    if (type != FileType::Folder) return std::nullopt;
    if (part == "..") {
      resolved.resize(std::min(resolved.rfind('/'), resolved.size()));
    } else if (!part.empty() && part != ".") {
      const auto known = types_.find(resolved.append("/").append(part));
      if (known == types_.end()) return std::nullopt;
      type = known->second;
    }
  }
  return std::pair(either(std::move(resolved), "/"), type);
}

FileSystem::Path ListedFiles::identity(const Path& path) const {
  auto known = recall(path);
  return known ? Path(std::move(known->first)) : under_.identity(path);
}

FileType ListedFiles::type_of(const Path& path) const {
  const auto known = recall(path);
  return known ? known->second : under_.type_of(path);
}

std::vector<FolderEntry> ListedFiles::list(const Path& folder, std::error_code& error) const {
  std::vector<FolderEntry> entries = under_.list(folder, error);
  if (error || entries.empty()) return entries;
  const std::string id = identity(folder);
  const std::scoped_lock lock(mutex_);
  for (std::string above = id; above.size() > 1 && types_.emplace(above, FileType::Folder).second;)
    above.resize(above.rfind('/'));
  for (const FolderEntry& entry : entries) {
    if (!entry.is_link && entry.type != FileType::Missing)
      types_.emplace(fmt::format("{}/{}", id == "/" ? "" : id, entry.path.filename().native()),
                     entry.type);
  }
  return entries;
}

}  // namespace schedlint::read
