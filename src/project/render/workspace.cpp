#include "project/render/workspace.h"

#include <fnmatch.h>

#include <fstream>
#include <set>

#include "model/collections.h"
#include "model/text.h"
#include "project/git.h"
#include "project/layout.h"
#include "project/render/bytes.h"
#include "project/render/rendered.h"
#include "read/files.h"
#include "read/limits.h"
#include "read/manifest_sniffer.h"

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

bool names_a_release(std::string_view text) {
  return names_any_kind(text, {"Application", "ApplicationSet", "HelmRelease"}) ||
         has_text(text, "kustomize.toolkit.fluxcd.io/v");
}

/// A CI system keeps its token in .git.
bool is_supplied_by(const fs::path& folder, const fs::path& path) {
  return lies_in(path, folder) && !contains(path.lexically_relative(folder), ".git");
}

/// One that cannot be read stays, so that its reader reports it.
bool is_other_file(const std::string& file) {
  std::vector<InputError> left_to_its_reader;
  const read::SourceTextPtr text = read::map_file(file, SIZE_MAX, left_to_its_reader);
  return text && !read::may_be_manifest(text->text());
}

}  // namespace

FileContent::FileContent(std::string content)
    : bytes(std::move(content)),
      digest(sha256(bytes)),
      bears_on_others(names_a_policy_kind(bytes) || names_a_release(bytes)) {}

Workspace::Workspace(Options options)
    : options_(std::move(options)),
      readable_{options_.repository},
      cache_(options_.caches_renders ? options_.cache : ""),
      files_(options_.piped) {
  for (const policy::LocalSource& source : options_.sources)
    readable_.push_back(identity(source.path));
  if (!options_.cache.empty()) readable_.push_back(identity(options_.cache / "charts"));
}

Workspace::~Workspace() {
  if (has_added_to_cache_) cache_.sweep();
}

bool Workspace::holds(const fs::path& path) const {
  return std::ranges::any_of(readable_,
                             [&](const fs::path& folder) { return is_supplied_by(folder, path); });
}

Listing Workspace::list(const std::string& folder, const policy::PathPatterns& excluded,
                        std::vector<InputError>& errors) const {
  Listing listing = list_folder(folder, excluded, errors);
  const fs::path own_repository = repository_of(folder);
  for (std::vector<std::string>* files :
       {&listing.manifests, &listing.yaml_files, &listing.helmfiles}) {
    std::erase_if(*files, [&](const std::string& file) {
      std::error_code absent;
      if (!fs::is_symlink(file, absent) || !fs::exists(file, absent) || holds(identity(file)) ||
          is_supplied_by(own_repository, identity(file)))
        return false;
      append_unique(listing.outside_links, file);
      return true;
    });
  }
  std::set<std::string> others;
  std::ranges::copy_if(listing.manifests, std::inserter(others, others.end()), is_other_file);
  for (std::vector<std::string>* files : {&listing.manifests, &listing.yaml_files})
    std::erase_if(*files, [&](const std::string& file) { return others.contains(file); });
  listing.other_files = others.size();
  return listing;
}

read::SourceTextPtr Workspace::peek(const fs::path& file) const {
  return holds(identity(file)) ? read::load_if_readable(file) : nullptr;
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

std::string Workspace::name_of(const FileContentPtr& content) const {
  const std::lock_guard lock(files_mutex_);
  const auto found = std::ranges::find(files_, content, &decltype(files_)::value_type::second);
  return found != files_.end() ? shown_name(found->first) : "";
}

std::optional<process::Result> Workspace::recall(const std::string& given) const {
  if (std::optional<std::string> output = cache_.find(given))
    return process::Result{std::move(*output)};
  const std::lock_guard lock(files_mutex_);
  const auto failure = failures_.find(sha256(given));
  return failure != failures_.end() ? std::optional(failure->second) : std::nullopt;
}

void Workspace::remember(const std::string& given, const process::Result& result) const {
  if (result.failure.empty()) {
    has_added_to_cache_ = true;
    cache_.keep(given, result.out);
    return;
  }
  const std::lock_guard lock(files_mutex_);
  failures_[sha256(given)] = result;
}

std::string shown_name(const fs::path& file) {
  if (lies_in(file, "/dev/fd")) return file;  // A shell's `<(command)`.
  return file.lexically_proximate(fs::current_path());
}

bool names_a_policy_kind(std::string_view text) {
  return names_any_kind(text, {"LimitRange", "Namespace", "NodePool", "PriorityClass",
                               "ResourceQuota", "RuntimeClass", "StorageClass"});
}

}  // namespace schedlint::project
