#pragma once

#include <filesystem>
#include <optional>

#include "process/process.h"

namespace schedlint::project {

/// `$SCHEDLINT_CACHE_DIR`, or else `schedlint` in the user's cache folder. Empty if there is none.
std::filesystem::path cache_folder();

/// What helm and kustomize printed, by a digest of all that they were given. A cache that cannot be
/// read or written only makes a run slower.
class RenderCache {
 public:
  /// An empty path keeps nothing.
  explicit RenderCache(const std::filesystem::path& cache);

  std::optional<process::Result> find(const std::string& key) const;
  void keep(const std::string& key, const process::Result& result) const;
  /// Removes the entries that have not been used for 30 days.
  void sweep() const;

 private:
  std::filesystem::path folder_;
};

}  // namespace schedlint::project
