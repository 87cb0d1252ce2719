#pragma once

#include "project/render/renderer.h"

namespace schedlint::project {

/// Finds the patches of one build that select no object. Most are cleared by a look at the output.
/// For the rest, kustomize itself is asked: each gets a twin that marks whatever it selects.
class PatchTargets {
 public:
  /// `place` is that of the staged copy, and `file` that of the original.
  void add(const std::filesystem::path& place, const std::filesystem::path& file,
           const Document& kustomization);

  std::vector<IdleTarget> idle(std::string_view output, const StagedFiles& staged,
                               const std::function<std::string(const StagedFiles&)>& build) const;

 private:
  struct Patch {
    std::filesystem::path place;
    std::filesystem::path file;
    std::string list;  ///< `patches` or `patchesJson6902`.
    size_t index = 0;
    Document target;
  };

  std::vector<Patch> patches_;
  std::vector<std::string> prefixes_;
  std::vector<std::string> suffixes_;
  bool sets_namespace_ = false;
};

}  // namespace schedlint::project
