#include "project/render/cache.h"

#include <cstdlib>
#include <fstream>

#include "project/render/scratch.h"

namespace schedlint::project {

namespace fs = std::filesystem;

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

// An entry is the failure on one line, and then what the tool printed.
std::optional<process::Result> RenderCache::find(const std::string& key) const {
  if (folder_.empty()) return std::nullopt;
  std::ifstream entry(folder_ / key, std::ios::binary);
  process::Result result;
  if (!std::getline(entry, result.failure)) return std::nullopt;
  std::ostringstream printed;
  printed << entry.rdbuf();
  (result.failure.empty() ? result.out : result.err) = std::move(printed).str();
  std::error_code read_only;
  fs::last_write_time(folder_ / key, fs::file_time_type::clock::now(), read_only);
  return result;
}

void RenderCache::keep(const std::string& key, const process::Result& result) const try {
  if (folder_.empty()) return;
  // Rendered text can hold Secrets.
  if (fs::create_directories(folder_)) fs::permissions(folder_, fs::perms::owner_all);
  const Scratch scratch(folder_);
  scratch.write(key, result.failure + '\n' + (result.failure.empty() ? result.out : result.err));
  fs::rename(scratch.path() / key, folder_ / key);
} catch (const std::runtime_error&) {
  return;
}

void RenderCache::sweep() const {
  const auto oldest = fs::file_time_type::clock::now() - std::chrono::days(30);
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code gone;
    if (entry->last_write_time(gone) < oldest) fs::remove(*entry, gone);
  }
}

}  // namespace schedlint::project
