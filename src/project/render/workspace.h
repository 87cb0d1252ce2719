#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <mutex>

#include "policy/config.h"
#include "process/process.h"
#include "project/layout.h"
#include "project/render/cache.h"

namespace schedlint::project {

/// Texts that are read in place of the files, by identity.
using Edits = std::map<std::filesystem::path, read::SourceTextPtr>;

struct FileContent {
  explicit FileContent(std::string content);

  std::string bytes;
  std::string digest;
  /// It names a kind that bears on other releases, such as a PriorityClass or an Application.
  bool bears_on_others;
};

using FileContentPtr = std::shared_ptr<const FileContent>;

/// What all the renders of one command share. Any thread may use it.
class Workspace {
 public:
  struct Options {
    std::filesystem::path repository;  ///< By identity.
    std::vector<policy::LocalSource> sources;
    std::filesystem::path cache;
    bool caches_renders = true;
    bool pulls = false;  ///< Helm may fetch charts.
    std::map<std::filesystem::path, FileContentPtr>
        piped;  ///< Values that could be read only once.
  };

  explicit Workspace(Options options);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  const Options& options() const { return options_; }
  const std::filesystem::path& repository() const { return options_.repository; }
  /// The gate for every file that a repository supplies: whether an identity lies in the
  /// repository, in a source of the settings or in a pulled chart, and not in `.git`.
  bool holds(const std::filesystem::path& path) const;
  /// A folder's files that pass the gate, or lie in the folder's own repository. Its manifests are
  /// only those that may be one.
  Listing list(const std::string& folder, const policy::PathPatterns& excluded,
               std::vector<InputError>& errors) const;
  /// For a look at a file whose faults another reader reports. Null unless it passes the gate.
  read::SourceTextPtr peek(const std::filesystem::path& file) const;
  /// The folder that the settings give for a URL; empty if they give none.
  std::filesystem::path local_source(const std::string& url) const;

  /// By identity, and from the disk only once. Throws a Gap.
  FileContentPtr read(const std::filesystem::path& file) const;

  /// The file that `read` gave it for, as users know it. Empty for any other content.
  std::string name_of(const FileContentPtr& content) const;

  /// What a tool made of `given`, which names the tool and all its input.
  std::optional<process::Result> recall(const std::string& given) const;
  /// A failure may pass, so it is kept only for this command.
  void remember(const std::string& given, const process::Result& result) const;

  /// Works out a value once for each key. Other threads that want it wait.
  template <typename Make>
  std::string once(const std::string& key, const Make& make) const {
    const std::lock_guard lock(once_mutex_);
    const auto known = once_.find(key);
    return known != once_.end() ? known->second : once_[key] = make();
  }

 private:
  Options options_;
  std::vector<std::filesystem::path> readable_;
  RenderCache cache_;
  mutable std::atomic<bool> has_added_to_cache_ = false;
  mutable std::mutex files_mutex_;
  mutable std::map<std::filesystem::path, FileContentPtr> files_;
  mutable std::map<std::string, process::Result> failures_;
  mutable std::mutex once_mutex_;
  mutable std::map<std::string, std::string> once_;
};

/// The name by which a user knows a file: relative to the working folder.
std::string shown_name(const std::filesystem::path& file);

/// Whether a text has `kind:` with a kind that other releases feel, such as a PriorityClass.
bool names_a_policy_kind(std::string_view text);

}  // namespace schedlint::project
