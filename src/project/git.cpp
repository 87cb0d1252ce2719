#include "project/git.h"

#include "model/collections.h"
#include "model/text.h"
#include "process/process.h"

namespace schedlint::project {

namespace fs = std::filesystem;

fs::path repository_of(const FileSystem& files, const fs::path& folder) {
  for (fs::path above = files.identity(folder); above.has_relative_path();
       above = above.parent_path()) {
    if (files.exists(above / ".git")) return above;
  }
  return files.identity(folder);
}

std::vector<std::string> remotes_of(const FileSystem& files, const fs::path& repository) {
  if (!files.exists(repository / ".git")) return {};
  const process::Result result =
      process::run({{"git", "-C", repository, "config", "--get-regexp", "^remote[.].*[.]url$"}});
  std::vector<std::string> urls;
  for (const std::string_view line : split(result.out, "\n")) {
    if (!line.empty()) urls.emplace_back(line.substr(line.find(' ') + 1));
  }
  return urls;
}

std::vector<fs::path> ignored_by_git(const FileSystem& files, const fs::path& repository) {
  if (!files.exists(repository / ".git")) return {};
  const process::Result result =
      process::run({{"git", "-C", repository, "ls-files", "-z", "--others", "--ignored",
                     "--exclude-standard", "--directory"}});
  return transformed(null_separated(result.out),
                     [&](const std::string& name) { return files.identity(repository / name); });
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

std::vector<std::string> null_separated(std::string_view text) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(text, std::string_view("\0", 1))) {
    if (!part.empty()) parts.emplace_back(part);
  }
  return parts;
}

}  // namespace schedlint::project
