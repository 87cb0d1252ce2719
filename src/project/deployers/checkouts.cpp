#include "project/deployers/checkouts.h"

#include "model/text.h"
#include "project/layout.h"
#include "project/render/rendered.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

/// The last part alone, which forks, mirrors and the ssh and https forms all share.
std::string repository_name(std::string_view url) {
  while (url.ends_with('/')) url.remove_suffix(1);
  if (url.ends_with(".git")) url.remove_suffix(4);
  return lowercase(url.substr(url.find_last_of("/:") + 1));
}

}  // namespace

Checkouts::Checkouts(const Workspace& workspace, const std::vector<std::string>& remotes,
                     const std::vector<GitPath>& written)
    : workspace_(workspace) {
  for (const std::string& url : remotes) own_names_.insert(repository_name(url));
  std::map<std::string, int> votes;
  int most = 0;
  for (const GitPath& one : written) {
    const std::string name = repository_name(one.url);
    is_identified_ |= own_names_.contains(name);
    // Every repository has a root.
    if (!name.empty() && exists_here(one.path) &&
        workspace_.files().identity(below(workspace.repository(), one.path)) !=
            workspace.repository())
      most = std::max(most, ++votes[name]);
  }
  if (is_identified_) return;
  for (const auto& [name, count] : votes) {
    if (count == most) own_names_.insert(name);
  }
  is_identified_ = most > 0;
}

bool Checkouts::exists_here(const std::string& path) const {
  return workspace_.files().exists(below(workspace_.repository(), path));
}

fs::path Checkouts::find(const GitPath& wanted) const {
  if (fs::path mapped = wanted.url.empty() ? "" : workspace_.local_source(wanted.url);
      !mapped.empty())
    return mapped;
  const bool is_ours = own_names_.contains(repository_name(wanted.url)) ||
                       ((wanted.url.empty() || !is_identified_) && exists_here(wanted.path));
  return is_ours ? workspace_.repository() : "";
}

fs::path Checkouts::require(const GitPath& wanted) const {
  fs::path root = find(wanted);
  if (root.empty())
    throw Gap{Gap::kOtherRepository, std::string(trimmed(wanted.url + " " + wanted.path))};
  return root;
}

fs::path below(const fs::path& root, const std::string& path) {
  return (root / fs::path(path).relative_path()).lexically_normal();
}

}  // namespace schedlint::project
