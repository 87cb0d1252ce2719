#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "process/interrupts.h"

namespace schedlint::project {

/// A private folder that goes with this object, or at an interrupt.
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
  void remove() const;

  std::filesystem::path path_;
  std::optional<process::OnInterrupt> on_interrupt_;
};

}  // namespace schedlint::project
