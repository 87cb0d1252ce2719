#include "project/git.h"

#include "model/text.h"
#include "process/process.h"
#include "project/layout.h"

namespace schedlint::project {

namespace fs = std::filesystem;

fs::path repository_of(const fs::path& folder) {
  std::error_code absent;
  for (fs::path above = identity(folder); above.has_relative_path(); above = above.parent_path()) {
    if (fs::exists(above / ".git", absent)) return above;
  }
  return identity(folder);
}

std::vector<std::string> remotes_of(const fs::path& repository) {
  std::error_code absent;
  if (!fs::exists(repository / ".git", absent)) return {};
  const process::Result result =
      process::run({{"git", "-C", repository, "config", "--get-regexp", "^remote[.].*[.]url$"}});
  std::vector<std::string> urls;
  for (const std::string_view line : split(result.out, "\n")) {
    if (!line.empty()) urls.emplace_back(line.substr(line.find(' ') + 1));
  }
  return urls;
}

std::vector<fs::path> ignored_by_git(const fs::path& repository) {
  std::error_code absent;
  if (!fs::exists(repository / ".git", absent)) return {};
  const process::Result result =
      process::run({{"git", "-C", repository, "ls-files", "-z", "--others", "--ignored",
                     "--exclude-standard", "--directory"}});
  std::vector<fs::path> paths;
  for (const std::string_view name : split(result.out, std::string_view("\0", 1))) {
    if (!name.empty()) paths.push_back(identity(repository / name));
  }
  return paths;
}

std::string run_git(std::vector<std::string> words, std::string_view purpose,
                    const fs::path& index) {
  words.insert(words.begin(), "git");
  process::Command command{std::move(words)};
  if (!index.empty()) command.environment = {{"GIT_INDEX_FILE", index}};
  process::Result result = process::run(command);
  if (result.out.ends_with('\n')) result.out.pop_back();
  if (result.failure.empty()) return std::move(result.out);
  throw std::runtime_error(fmt::format(
      "git cannot {}: {}", purpose,
      result.err.empty() ? result.failure : result.err.substr(0, result.err.find('\n'))));
}

}  // namespace schedlint::project
