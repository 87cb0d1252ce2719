#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace schedlint::project {

/// The first folder at or above `folder` that has a `.git`, or else `folder`. By identity.
std::filesystem::path repository_of(const std::filesystem::path& folder);
/// The URLs of a checkout's remotes.
std::vector<std::string> remotes_of(const std::filesystem::path& repository);

/// The files and folders of a checkout that `.gitignore` keeps out of it.
std::vector<std::filesystem::path> ignored_by_git(const std::filesystem::path& repository);

/// What git prints. Throws std::runtime_error, which says that git cannot do `purpose`.
std::string run_git(std::vector<std::string> words, std::string_view purpose,
                    const std::filesystem::path& index = {});

}  // namespace schedlint::project
