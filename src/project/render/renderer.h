#pragma once

#include <functional>

#include "model/snapshot_sink.h"
#include "project/render/rendered.h"
#include "project/render/workspace.h"

namespace schedlint::project {

/// The only files that a tool gets to see, by their place in a scratch folder.
using StagedFiles = std::map<std::filesystem::path, FileContentPtr>;

/// In a tool's arguments, it stands for that folder.
inline constexpr std::string_view kStage = "<stage>/";

/// Thrown in place of a run that no changed file reaches.
struct Skipped {};

/// Reads files and runs tools for one release, and records what it depends on. A tool never runs on
/// the repository itself, but on copies of files that have been checked to lie in it. Each call may
/// throw a Gap.
class Renderer {
 public:
  struct Setup {
    const Workspace& workspace;
    const ServerInfo& server;
    /// The user named it, so it may read any file and fetch remote bases.
    bool is_trusted = false;
    /// Whether a changed file reaches the inputs so far. Unset if all is to be rendered.
    std::function<bool()> is_reached;
  };

  Renderer(Setup setup, Rendered& rendered) : setup_(std::move(setup)), rendered_(rendered) {}

  const Workspace& workspace() const { return setup_.workspace; }
  const FileSystem& files() const { return workspace().files(); }
  const ServerInfo& server() const { return setup_.server; }
  bool is_trusted() const { return setup_.is_trusted; }
  Rendered& rendered() const { return rendered_; }

  /// The identity of a path that may be read. It need not exist.
  std::filesystem::path resolve(const std::filesystem::path& path) const;
  /// An absent file is an input too, since its arrival would count.
  bool is_file(const std::filesystem::path& path) const;
  FileContentPtr read(const std::filesystem::path& file, Role role = Role::Shapes) const;
  read::SourceTextPtr read_text(const std::filesystem::path& file, Role role = Role::Shapes) const;
  Document read_document(const std::filesystem::path& file) const;
  /// Sorted, and without `.git`.
  std::vector<read::FolderEntry> list(const std::filesystem::path& folder) const;

  /// For a step whose output another step needs.
  Renderer unskippable() const;
  /// Throws Skipped if the release needs no rendering.
  void skip_unless_needed(const StagedFiles& staged) const;
  /// What the tool prints. `words` start with `helm` or `kustomize`.
  std::string run(std::vector<std::string> words, const StagedFiles& staged,
                  bool is_online = false) const;

 private:
  std::string without_secrets(std::string message, const std::vector<std::string>& words,
                              const StagedFiles& staged) const;

  Setup setup_;
  Rendered& rendered_;
};

FileContentPtr content_of(std::string text);
FileContentPtr content_of(const Document& values);

/// Both decode a file's bytes, and throw a Gap that names `file`. An empty text gives null.
std::vector<Document> parse_documents(std::string_view bytes, const std::string& file);
Document parse_document(std::string_view bytes, const std::string& file);

}  // namespace schedlint::project
