#include "project/base_tree.h"

#include <deque>

#include "model/collections.h"
#include "model/text.h"
#include "process/process.h"
#include "project/git.h"
#include "read/manifest_sniffer.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

/// A file that `ref` has gained since the merge base is not one that the branch deleted.
std::string merge_base(const std::string& ref) {
  std::string commit = run_git({"rev-parse", "--verify", "--end-of-options", ref + "^{commit}"},
                               "find " + quote(ref) + ", which may not have been fetched");
  try {
    return run_git({"merge-base", commit, "HEAD"}, "find the fork");
  } catch (const std::runtime_error&) {
    return commit;  // A shallow clone does not reach back to it.
  }
}

}  // namespace

BaseTree::BaseTree(const std::string& ref, const std::vector<Path>& vendored)
    : repository_(
          read::disk().identity(run_git({"rev-parse", "--show-toplevel"}, "find the repository"))),
      todays_{repository_ / ".git"},
      commit_(merge_base(ref)) {
  for (const std::string& key :
       null_separated(git({"config", "--list", "--name-only", "-z"}, "read its settings"))) {
    if (key.starts_with("filter.")) append_unique(filters_, key.substr(7, key.rfind('.') - 7));
  }
  git({"read-tree", commit_}, "read the base", scratch_.path() / "index");
  git({"checkout-index", "--all", fmt::format("--prefix={}/", stored(repository_).native())},
      "write out the base", scratch_.path() / "index");
  const std::vector<Path> uncommitted = filtered(vendored, [&](const Path& folder) {
    return folder != repository_ && lies_in(folder, repository_) && entries(folder).empty();
  });
  if (filters_.empty() && uncommitted.empty()) return;
  const std::vector<std::string> changed = changed_files();
  if (!filters_.empty()) copy_filtered_files(changed);
  for (const Path& folder : uncommitted) {
    // Today's copy of a submodule that has changed would make its new faults look old.
    if (std::ranges::none_of(changed, [&](const Path& one) { return lies_in(folder, one); }))
      todays_.push_back(folder);
  }
}

/// With no filter, hook or monitor, since those run commands and may download.
std::string BaseTree::git(const std::vector<std::string>& words, std::string_view purpose,
                          const Path& index) const {
  std::vector<std::string> all{"-C", repository_,           "-c", "core.hooksPath=/dev/null",
                               "-c", "core.fsmonitor=false"};
  for (const std::string& filter : filters_) {
    for (const char* setting : {"clean=", "smudge=", "process=", "required=false"})
      all.insert(all.end(), {"-c", fmt::format("filter.{}.{}", filter, setting)});
  }
  append(all, words);
  return run_git(std::move(all), purpose, index);
}

/// The work tree has what LFS or git-crypt made of the files that have not changed since. Of the
/// others, only those that are stored unreadably go through their filter, and never through LFS.
void BaseTree::copy_filtered_files(const std::vector<std::string>& changed) const {
  std::vector<std::string> words{"ls-files", "-z", "--"};
  for (const std::string& filter : filters_)
    words.push_back(fmt::format(":(attr:filter={})", filter));
  const Path index = scratch_.path() / "index";
  for (const std::string& name : null_separated(git(words, "list the filtered files", index))) {
    const fs::path file = repository_ / name;
    const fs::path copy = stored(file);
    std::error_code absent;
    // At the base, a folder on the way may have been a link.
    if (identity(file) != file || !fs::is_regular_file(copy, absent) ||
        !contains(std::array{".yaml", ".yml", ".json", ".env", ".gotmpl", ".tgz"},
                  file.extension()))
      continue;
    if (!fs::is_symlink(file, absent) && !contains(changed, file.native())) {
      fs::copy_file(file, copy, fs::copy_options::overwrite_existing, absent);
    } else if (const read::SourceTextPtr raw = load_if_readable(file);
               !raw || !(raw->text().starts_with("version https://git-lfs") ||
                         read::may_be_manifest(raw->text()))) {
      // If the filter fails, the base lacks the file, whose findings then count as new.
      process::run(
          {.words = {"git", "-C", repository_, "-c", "core.hooksPath=/dev/null", "-c",
                     "core.fsmonitor=false", "checkout-index", "--force",
                     fmt::format("--prefix={}/", stored(repository_).native()), "--", name},
           .environment = {{"GIT_INDEX_FILE", index}}});
    }
  }
}

std::vector<std::string> BaseTree::changed_files() const {
  const std::string names =
      git({"diff", "--name-only", "--no-renames", "-z", commit_, "--"}, "list the changes") +
      git({"ls-files", "--others", "--exclude-standard", "-z"}, "list the new files");
  std::vector<std::string> files = null_separated(names);
  for (std::string& file : files) file = repository_ / file;
  return files;
}

fs::path BaseTree::stored(const Path& file) const {
  const auto holds = [&](const Path& folder) {
    return file.native().starts_with(folder.native()) && lies_in(file, folder);
  };
  return holds(repository_) && std::ranges::none_of(todays_, holds)
             ? Path(scratch_.path().native() + "/tree" + file.native())
             : file;
}

// The system would resolve a link that leaves the checkout against the scratch folder.
fs::path BaseTree::identity(const Path& path) const {
  constexpr int kMostLinks = 40;
  std::error_code error;
  const Path whole = fs::absolute(path, error);
  std::deque<Path> parts(whole.begin(), whole.end());
  Path resolved;
  for (int links = 0; !parts.empty();) {
    const Path part = std::move(parts.front());
    parts.pop_front();
    if (part.empty() || part == ".") continue;
    Path next = part == ".." ? resolved.parent_path() : resolved / part;
    const Path target = lies_in(repository_, next) ? Path() : fs::read_symlink(stored(next), error);
    if (target.empty()) {
      resolved = std::move(next);
    } else if (++links > kMostLinks) {
      return {};
    }
    parts.insert(parts.begin(), target.begin(), target.end());
  }
  return resolved;
}

read::FileType BaseTree::type_of(const Path& path) const {
  return read::disk().type_of(stored(identity(path)));
}

std::vector<read::FolderEntry> BaseTree::list(const Path& folder, std::error_code& error) const {
  std::vector<read::FolderEntry> found = read::disk().list(stored(identity(folder)), error);
  for (read::FolderEntry& entry : found) {
    entry.path = folder / entry.path.filename();
    if (entry.is_link) entry.type = type_of(entry.path);
  }
  return found;
}

read::Bytes BaseTree::read(const Path& file, size_t most_bytes, read::ReadMode mode,
                           std::error_code& error) const {
  return read::disk().read(stored(identity(file)), most_bytes, mode, error);
}

}  // namespace schedlint::project
