#pragma once

#include "project/render/renderer.h"

namespace schedlint::project {

/// Whether `*` also matches `/`.
enum class Star : uint8_t { StopsAtSlash, CrossesSlash };

/// A shell pattern, in which `{a,b}` lists alternatives and `**/` stands for any folders.
bool matches_glob(const std::string& pattern, const std::string& path, Star star);

/// The files and folders that match, relative to `root` and sorted.
std::vector<std::string> find_by_glob(const Renderer& renderer, const std::filesystem::path& root,
                                      const std::string& pattern, Star star);

bool is_glob(std::string_view text);
/// The folders before its first wildcard.
std::string fixed_part_of(const std::string& pattern);

}  // namespace schedlint::project
