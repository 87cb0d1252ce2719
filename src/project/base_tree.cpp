#include "project/base_tree.h"

#include "model/collections.h"
#include "model/text.h"
#include "project/git.h"
#include "project/layout.h"
#include "read/files.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

/// What `ref` has gained since the branch left it is no deletion of the branch's.
std::string fork_point(const std::string& ref) {
  std::string commit = run_git({"rev-parse", "--verify", "--end-of-options", ref + "^{commit}"},
                               "find " + quote(ref) + ", which may not have been fetched");
  try {
    return run_git({"merge-base", commit, "HEAD"}, "find the fork");
  } catch (const std::runtime_error&) {
    return commit;  // A shallow clone does not reach back to it.
  }
}

std::vector<std::string> null_separated(std::string_view text) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(text, std::string_view("\0", 1))) {
    if (!part.empty()) parts.emplace_back(part);
  }
  return parts;
}

}  // namespace

BaseTree::BaseTree(const std::string& ref)
    : repository_(identity(run_git({"rev-parse", "--show-toplevel"}, "find the repository"))) {
  commit_ = fork_point(ref);
  for (const std::string& key :
       null_separated(git({"config", "--list", "--name-only", "-z"}, "read its settings"))) {
    if (key.starts_with("filter.")) append_unique(filters_, key.substr(7, key.rfind('.') - 7));
  }
  git({"read-tree", commit_}, "read the base", scratch_.path() / "index");
  git({"checkout-index", "--all", fmt::format("--prefix={}/", root().native())},
      "write out the base", scratch_.path() / "index");
  if (!filters_.empty()) copy_filtered_files();
}

/// With no filter, hook or monitor, since those run commands and may download.
std::string BaseTree::git(std::vector<std::string> words, std::string_view purpose,
                          const fs::path& index) const {
  std::vector<std::string> all{"-C", repository_,           "-c", "core.hooksPath=/dev/null",
                               "-c", "core.fsmonitor=false"};
  for (const std::string& filter : filters_) {
    for (const char* setting : {"clean=", "smudge=", "process=", "required=false"})
      all.insert(all.end(), {"-c", fmt::format("filter.{}.{}", filter, setting)});
  }
  append(all, words);
  return run_git(std::move(all), purpose, index);
}

/// The work tree has what LFS or git-crypt made of the files that have not changed since.
void BaseTree::copy_filtered_files() const {
  std::vector<std::string> words{"ls-files", "-z", "--"};
  for (const std::string& filter : filters_)
    words.push_back(fmt::format(":(attr:filter={})", filter));
  const std::vector<std::string> changed = changed_files();
  for (const std::string& name : null_separated(git(words, "list the filtered files"))) {
    const fs::path file = repository_ / name;
    const fs::path copy = root() / name;
    std::error_code absent;
    // At the base, a folder on the way may have been a link.
    if (identity(copy) == copy && fs::is_regular_file(copy, absent) &&
        !fs::is_symlink(file, absent) && !contains(changed, file.native()) &&
        contains(std::array{".yaml", ".yml", ".json", ".env", ".gotmpl", ".tgz"}, file.extension()))
      fs::copy_file(file, copy, fs::copy_options::overwrite_existing, absent);
  }
}

std::shared_ptr<const Workspace> BaseTree::workspace_like(const Workspace& today) const {
  Workspace::Options options = today.options();
  options.repository = root();
  for (const auto& [file, content] : today.options().piped) options.piped[moved(file)] = content;
  return std::make_shared<const Workspace>(options);
}

fs::path BaseTree::moved(const fs::path& path) const {
  const fs::path today = identity(path);
  return lies_in(today, repository_) ? identity(root() / today.lexically_relative(repository_))
                                     : today;
}

policy::RulePolicy BaseTree::moved(policy::RulePolicy rules) const {
  for (policy::Override& one : rules.overrides) one.paths.base = moved(one.paths.base);
  return rules;
}

std::optional<policy::Config> BaseTree::settings(const std::string& file,
                                                 const KnownRules& known_rules) const {
  const read::SourceTextPtr text = read::load_if_readable(moved(file));
  if (!text) return std::nullopt;
  std::vector<InputError> errors;
  policy::Config config =
      policy::read_config({file, std::string(text->text())}, known_rules, errors);
  return errors.empty() ? std::optional(std::move(config)) : std::nullopt;
}

Sources BaseTree::read(const policy::Target& target, const Reading& reading) const {
  const std::shared_ptr<const Workspace> workspace = workspace_like(*reading.workspace);
  policy::Target earlier = target;
  for (std::vector<std::string>* paths : {&earlier.paths, &earlier.chart.values}) {
    for (std::string& path : *paths) path = moved(path);
    std::erase_if(*paths, [&](const std::string& path) {
      return !workspace->options().piped.contains(path) && !fs::exists(path);
    });
  }
  if (earlier.paths.empty()) return {};
  policy::Config config = reading.config;
  config.excluded.base = moved(config.excluded.base);
  Reading then{config, {}, workspace, reading.server, {}, reading.is_search};
  for (const fs::path& file : reading.claimed) then.claimed.insert(moved(file));
  for (const std::string& file : config.side_files()) then.claimed.insert(moved(file));
  return read_sources(earlier, then);
}

std::string BaseTree::name_today(const std::string& file) const {
  const fs::path tree = root();
  return lies_in(identity(file), tree)
             ? fs::proximate(repository_ / identity(file).lexically_relative(tree)).native()
             : file;
}

std::vector<std::string> BaseTree::changed_files() const {
  const std::string names =
      git({"diff", "--name-only", "--no-renames", "-z", commit_, "--"}, "list the changes") +
      git({"ls-files", "--others", "--exclude-standard", "-z"}, "list the new files");
  std::vector<std::string> files = null_separated(names);
  for (std::string& file : files) file = repository_ / file;
  return files;
}

Discovery BaseTree::discover(const Search& today, const policy::Config& moved_config,
                             std::set<std::string> skipped) const {
  Search then{.folder = moved(today.folder),
              .repository = {workspace_like(*today.repository.workspace), nullptr, moved_config,
                             today.repository.server_of, today.repository.progress},
              .today = today.today,
              .ns = today.ns,
              .keeps_plain = true,
              .limits = {.skipped = std::move(skipped)}};
  for (const fs::path& file : today.claimed) then.claimed.insert(moved(file));
  return project::discover(std::move(then));
}

}  // namespace schedlint::project
