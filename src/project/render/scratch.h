#pragma once

#include <filesystem>
#include <string_view>

namespace schedlint::project {

/// A private folder that goes with this object.
class Scratch {
 public:
  /// Throws std::runtime_error.
  explicit Scratch(const std::filesystem::path& within = std::filesystem::temp_directory_path());
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return path_; }
  /// Makes the folders above it too.
  void write(const std::filesystem::path& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace schedlint::project
