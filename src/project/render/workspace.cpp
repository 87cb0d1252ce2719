#include "project/render/workspace.h"

#include <fnmatch.h>

#include <fstream>

#include "model/collections.h"
#include "model/text.h"
#include "project/layout.h"
#include "project/render/bytes.h"
#include "project/render/rendered.h"
#include "read/limits.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

bool names_any_kind(std::string_view text, std::initializer_list<std::string_view> kinds) {
  for (const std::string_view rest : split(text, "kind")) {
    const size_t begin = std::min(rest.find_first_not_of(":\"' "), rest.size());
    const std::string_view word =
        rest.substr(begin, rest.find_first_of("\"',} \r\n", begin) - begin);
    if (contains(kinds, word)) return true;
  }
  return false;
}

bool names_an_app(std::string_view text) {
  return names_any_kind(text, {"Application", "ApplicationSet", "HelmRelease"}) ||
         has_text(text, "kustomize.toolkit.fluxcd.io/v");
}

}  // namespace

FileContent::FileContent(std::string content)
    : bytes(std::move(content)),
      digest(sha256(bytes)),
      bears_on_others(names_a_policy_kind(bytes) || names_an_app(bytes)) {}

Workspace::Workspace(Options options)
    : options_(std::move(options)),
      readable_{options_.repository},
      cache_(options_.caches_renders ? options_.cache : "") {
  for (const policy::LocalSource& source : options_.sources)
    readable_.push_back(identity(source.path));
  if (!options_.cache.empty()) readable_.push_back(identity(options_.cache / "charts"));
}

Workspace::~Workspace() {
  if (has_added_to_cache_) cache_.sweep();
}

bool Workspace::holds(const fs::path& path) const {
  return std::ranges::any_of(readable_, [&](const fs::path& folder) {
    // A CI system keeps its token in .git.
    return lies_in(path, folder) && !contains(path.lexically_relative(folder), ".git");
  });
}

fs::path Workspace::local_source(const std::string& url) const {
  for (const policy::LocalSource& source : options_.sources) {
    if (fnmatch(source.url.c_str(), url.c_str(), FNM_LEADING_DIR) == 0 ||
        source.url + ".git" == url)
      return identity(source.path);
  }
  return {};
}

FileContentPtr Workspace::read(const fs::path& file) const {
  const std::lock_guard lock(files_mutex_);
  FileContentPtr& content = files_[file];
  if (content) return content;
  std::error_code error;
  const size_t size = fs::file_size(file, error);
  if (error) throw Gap{Gap::kMissingFile, shown_name(file)};
  if (size > read::limits::kManifestBytes)
    throw Gap{Gap::kBrokenFile, shown_name(file) + " is larger than the limit"};
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
    throw Gap{Gap::kBrokenFile, shown_name(file) + " cannot be read"};
  return content = std::make_shared<const FileContent>(std::move(bytes));
}

void Workspace::remember(const std::string& key, const process::Result& result) const {
  has_added_to_cache_ = true;
  cache_.keep(key, result);
}

std::string shown_name(const fs::path& file) {
  return file.lexically_proximate(fs::current_path());
}

bool names_a_policy_kind(std::string_view text) {
  return names_any_kind(text, {"LimitRange", "Namespace", "NodePool", "PriorityClass",
                               "ResourceQuota", "RuntimeClass", "StorageClass"});
}

}  // namespace schedlint::project
