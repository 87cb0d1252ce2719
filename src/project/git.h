#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "project/layout.h"

namespace schedlint::project {

/// The first folder at or above `folder` that has a `.git`, or else `folder`. By identity.
std::filesystem::path repository_of(const FileSystem& files, const std::filesystem::path& folder);
/// The URLs of a checkout's remotes.
std::vector<std::string> remotes_of(const FileSystem& files,
                                    const std::filesystem::path& repository);
/// The files and folders of a checkout that `.gitignore` keeps out of it.
std::vector<std::filesystem::path> ignored_by_git(const FileSystem& files,
                                                  const std::filesystem::path& repository);

/// What git prints. Throws std::runtime_error, which says that git cannot do `purpose`.
std::string run_git(std::vector<std::string> words, std::string_view purpose,
                    const std::filesystem::path& index = {});
/// The entries that git prints with `-z`.
std::vector<std::string> null_separated(std::string_view text);

}  // namespace schedlint::project
