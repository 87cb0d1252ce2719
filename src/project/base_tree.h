#pragma once

#include <filesystem>
#include <string>

#include "project/render/scratch.h"
#include "project/sources.h"

namespace schedlint::project {

/// The repository's files where a branch left `ref`, in a scratch folder. It leaves the user's
/// index and work tree alone.
class BaseTree {
 public:
  /// Throws std::runtime_error.
  explicit BaseTree(const std::string& ref);

  std::filesystem::path root() const { return scratch_.path() / "tree"; }

  /// The settings as they were, if they could be read. Their targets name today's places.
  std::optional<policy::Config> settings(const std::string& file,
                                         const KnownRules& known_rules) const;
  /// For findings in the scratch folder.
  policy::RulePolicy moved(policy::RulePolicy rules) const;
  /// The target as it was. Paths that did not exist then are left out.
  Sources read(const policy::Target& target, const Reading& reading) const;
  /// What the repository deployed then. `moved_config` must outlive the result. The `skipped`
  /// releases are not rendered.
  Discovery discover(const Search& today, const policy::Config& moved_config,
                     std::set<std::string> skipped) const;
  /// Those that differ in the work tree, and those that are new or gone.
  std::vector<std::string> changed_files() const;
  std::filesystem::path moved(const std::filesystem::path& path) const;
  /// Today's name of one of its files.
  std::string name_today(const std::string& file) const;

 private:
  std::string git(std::vector<std::string> words, std::string_view purpose,
                  const std::filesystem::path& index = {}) const;
  void copy_filtered_files() const;
  std::shared_ptr<const Workspace> workspace_like(const Workspace& today) const;

  std::filesystem::path repository_;
  std::vector<std::string> filters_;  ///< Those of git's configuration, such as `lfs`.
  std::string commit_;
  Scratch scratch_;
};

}  // namespace schedlint::project
