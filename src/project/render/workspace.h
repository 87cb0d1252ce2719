#pragma once

#include <filesystem>
#include <mutex>
#include <unordered_map>

#include "policy/config.h"
#include "project/layout.h"
#include "project/render/cache.h"
#include "read/document.h"
#include "read/listed_files.h"

namespace schedlint::project {

using read::Edits;

struct FileContent {
  explicit FileContent(std::string content, std::filesystem::path read_from = {});

  const std::string& digest() const;

  std::string bytes;
  std::filesystem::path file;  ///< Empty for content that was computed.
  /// It names a kind that bears on other releases, such as a PriorityClass or an Application.
  bool bears_on_others;
  /// For `Renderer::read_document`, since many overlays read one base.
  mutable std::optional<read::Document> document;
  mutable std::mutex document_mutex;

 private:
  mutable std::once_flag has_digest_;  ///< A release that is skipped needs none.
  mutable std::string digest_;
};

using FileContentPtr = std::shared_ptr<const FileContent>;

class Workspace;
using WorkspacePtr = std::shared_ptr<const Workspace>;

/// One state of a repository's files, and what its renders share. Any thread may use it.
class Workspace {
 public:
  struct Options {
    std::filesystem::path repository;  ///< By identity.
    std::vector<policy::LocalSource> sources;
    std::filesystem::path cache;
    bool caches_renders = true;
    bool pulls = false;  ///< Helm may fetch charts.
    Edits piped;         ///< Values that could be read only once, by identity.
  };

  /// `files` must outlive the workspace.
  Workspace(const FileSystem& files, Options options);
  /// `under` with edits. The two share what has been read and rendered.
  Workspace(WorkspacePtr under, const Edits& edits);

  const FileSystem& files() const { return files_; }
  RenderCache& cache() const { return *cache_; }
  const Options& options() const { return options_; }
  const std::filesystem::path& repository() const { return options_.repository; }
  /// The folders of the settings' sources, and that of pulled charts.
  const std::vector<std::filesystem::path>& vendored() const { return vendored_; }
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
  /// The same for what lies below such a URL: its place in that folder.
  std::filesystem::path local_copy(const std::string& url) const;

  /// Takes an identity, and reads each file only once. Throws a Gap.
  FileContentPtr read(const std::filesystem::path& file) const;

 private:
  struct KnownListing {
    std::string folder;
    policy::PathPatterns excluded;
    Listing listing;
  };

  Listing list_anew(const std::string& folder, const policy::PathPatterns& excluded,
                    std::vector<InputError>& errors) const;

  WorkspacePtr under_;                       ///< Null unless this one adds edits.
  std::optional<read::ListedFiles> listed_;  ///< Unset if it does.
  read::EditedFiles files_;
  Options options_;
  std::vector<std::filesystem::path> vendored_;
  std::shared_ptr<RenderCache> cache_;
  mutable std::mutex listing_mutex_;
  mutable std::optional<KnownListing> last_listing_;  ///< Only one that had no errors.
  mutable std::mutex contents_mutex_;
  mutable std::unordered_map<std::string, FileContentPtr> contents_;
};

/// The name by which a user knows a file: relative to the working folder.
std::string shown_name(const std::filesystem::path& file);

/// Whether a text has `kind:` with a kind that other releases feel, such as a PriorityClass.
bool names_a_policy_kind(std::string_view text);

}  // namespace schedlint::project
