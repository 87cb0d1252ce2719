#include "project/render/workspace.h"

#include <fnmatch.h>

#include <set>

#include "model/collections.h"
#include "model/text.h"
#include "project/git.h"
#include "project/render/bytes.h"
#include "project/render/rendered.h"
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
bool is_other_file(const FileSystem& files, const std::string& file) {
  std::vector<InputError> left_to_its_reader;
  const read::SourceTextPtr text =
      files.load(file, SIZE_MAX, left_to_its_reader, read::ReadMode::Mapped);
  return text && !read::may_be_manifest(text->text());
}

}  // namespace

FileContent::FileContent(std::string content, fs::path read_from)
    : bytes(std::move(content)),
      file(std::move(read_from)),
      bears_on_others(names_a_policy_kind(bytes) || names_a_release(bytes)) {}

const std::string& FileContent::digest() const {
  std::call_once(has_digest_, [&] { digest_ = sha256(bytes); });
  return digest_;
}

Workspace::Workspace(const FileSystem& files, Options options)
    : listed_(std::in_place, files),
      files_(*listed_, options.piped),
      options_(std::move(options)),
      cache_(std::make_shared<RenderCache>(options_.caches_renders ? options_.cache : "")) {
  // The base takes these options, and may lack a link that today's paths lead through.
  for (policy::LocalSource& source : options_.sources) {
    source.path = files_.identity(source.path);
    vendored_.emplace_back(source.path);
  }
  if (options_.cache.empty()) return;
  options_.cache = files_.identity(options_.cache);
  vendored_.push_back(files_.identity(options_.cache / "charts"));
}

Workspace::Workspace(WorkspacePtr under, const Edits& edits)
    : under_(std::move(under)),
      files_(under_->files_, edits),
      options_(under_->options_),
      vendored_(under_->vendored_),
      cache_(under_->cache_) {}

bool Workspace::holds(const fs::path& path) const {
  const auto supplies = [&](const fs::path& folder) { return is_supplied_by(folder, path); };
  return supplies(repository()) || std::ranges::any_of(vendored_, supplies);
}

Listing Workspace::list(const std::string& folder, const policy::PathPatterns& excluded,
                        std::vector<InputError>& errors) const {
  const std::scoped_lock lock(listing_mutex_);
  if (last_listing_ && last_listing_->folder == folder && last_listing_->excluded == excluded)
    return last_listing_->listing;
  const size_t earlier_errors = errors.size();
  Listing listing = list_anew(folder, excluded, errors);
  if (errors.size() == earlier_errors) last_listing_ = {folder, excluded, listing};
  return listing;
}

Listing Workspace::list_anew(const std::string& folder, const policy::PathPatterns& excluded,
                             std::vector<InputError>& errors) const {
  Listing listing = list_folder(files_, folder, excluded, errors);
  const fs::path own_repository = repository_of(files_, folder);
  for (std::vector<std::string>* files :
       {&listing.manifests, &listing.yaml_files, &listing.helmfiles}) {
    std::erase_if(*files, [&](const std::string& file) {
      if (!listing.live_links.contains(file) || holds(files_.identity(file)) ||
          is_supplied_by(own_repository, files_.identity(file)))
        return false;
      append_unique(listing.outside_links, file);
      return true;
    });
  }
  std::set<std::string> others;
  std::ranges::copy_if(listing.manifests, std::inserter(others, others.end()),
                       [&](const std::string& file) { return is_other_file(files_, file); });
  for (std::vector<std::string>* files : {&listing.manifests, &listing.yaml_files})
    std::erase_if(*files, [&](const std::string& file) { return others.contains(file); });
  listing.other_files = others.size();
  return listing;
}

read::SourceTextPtr Workspace::peek(const fs::path& file) const {
  return holds(files_.identity(file)) ? files_.load_if_readable(file) : nullptr;
}

fs::path Workspace::local_source(const std::string& url) const {
  for (const policy::LocalSource& source : options_.sources) {
    if (fnmatch(source.url.c_str(), url.c_str(), FNM_LEADING_DIR) == 0 ||
        source.url + ".git" == url)
      return source.path;
  }
  return {};
}

fs::path Workspace::local_copy(const std::string& url) const {
  for (size_t slash = 0; (slash = url.find('/', slash + 1)) != std::string::npos;) {
    if (const fs::path source = local_source(url.substr(0, slash)); !source.empty())
      return source / fs::path(url.substr(slash)).relative_path();
  }
  return local_source(url);
}

FileContentPtr Workspace::read(const fs::path& file) const {
  if (under_ && !files_.is_edited(file)) return under_->read(file);
  const std::lock_guard lock(contents_mutex_);
  FileContentPtr& content = contents_[file];
  if (content) return content;
  std::error_code error;
  const read::Bytes bytes =
      files_.read(file, read::limits::kManifestBytes, read::ReadMode::Regular, error);
  if (!error) return content = std::make_shared<const FileContent>(std::string(bytes.view), file);
  if (!files_.is_file(file)) throw Gap{Gap::kMissingFile, shown_name(file)};
  throw Gap{Gap::kBrokenFile,
            shown_name(file) + (error == std::errc::file_too_large ? " is larger than the limit"
                                                                   : " cannot be read")};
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
