#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace schedlint::project {

/// `$SCHEDLINT_CACHE_DIR`, or else `schedlint` in the user's cache folder. Empty if there is none.
std::filesystem::path cache_folder();

/// What helm and kustomize printed. That can hold Secrets, so each entry is encrypted with what the
/// tool was given: only someone who could render it can read it. A damaged entry is not found, and
/// a cache that cannot be read or written only makes a run slower.
class RenderCache {
 public:
  /// An empty path keeps nothing.
  explicit RenderCache(const std::filesystem::path& cache);

  std::optional<std::string> find(const std::string& given) const;
  void keep(const std::string& given, std::string_view output) const;
  /// Removes the entries that have not been used for 30 days, and any that is not encrypted.
  void sweep() const;

 private:
  std::filesystem::path folder_;
};

}  // namespace schedlint::project
