#include "project/render/cache.h"

#include <cstdlib>
#include <fstream>

#include "project/render/bytes.h"
#include "project/render/scratch.h"

namespace schedlint::project {

namespace {

namespace fs = std::filesystem;

constexpr const char* kSealed = ".sealed";

/// A digest of the key's digest, which gives nothing away.
std::string entry_name(const std::string& given) { return sha256(sha256(given)) + kSealed; }

}  // namespace

fs::path cache_folder() {
  for (const auto& [variable, below] :
       {std::pair("SCHEDLINT_CACHE_DIR", ""), std::pair("XDG_CACHE_HOME", "schedlint"),
        std::pair("HOME", ".cache/schedlint")}) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder != '\0') return fs::path(folder) / below;
  }
  return {};
}

RenderCache::RenderCache(const fs::path& cache) : folder_(cache.empty() ? "" : cache / "renders") {}

std::optional<process::Result> RenderCache::find(const std::string& given) const {
  if (const std::lock_guard lock(failures_mutex_);
      !failures_.empty() && failures_.contains(sha256(given)))
    return failures_.at(sha256(given));
  if (folder_.empty()) return std::nullopt;
  const fs::path entry = folder_ / entry_name(given);
  std::ostringstream bytes;
  bytes << std::ifstream(entry, std::ios::binary).rdbuf();
  std::error_code read_only;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), read_only);
  std::optional<std::string> output = unsealed(bytes.view(), given);
  return output ? std::optional(process::Result{std::move(*output)}) : std::nullopt;
}

void RenderCache::keep(const std::string& given, const process::Result& result) try {
  if (!result.failure.empty()) {
    const std::lock_guard lock(failures_mutex_);
    failures_[sha256(given)] = result;
    return;
  }
  if (folder_.empty()) return;
  has_grown_ = true;
  if (fs::create_directories(folder_)) fs::permissions(folder_, fs::perms::owner_all);
  const Scratch scratch(folder_);
  scratch.write("entry", sealed(result.out, given));
  fs::rename(scratch.path() / "entry", folder_ / entry_name(given));
} catch (const std::runtime_error&) {
  return;
}

RenderCache::~RenderCache() {
  if (!has_grown_) return;
  const auto oldest = fs::file_time_type::clock::now() - std::chrono::days(30);
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code gone;
    if (entry->is_regular_file(gone) &&
        (entry->last_write_time(gone) < oldest || entry->path().extension() != kSealed))
      fs::remove(*entry, gone);
  }
}

}  // namespace schedlint::project
