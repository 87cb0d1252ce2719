#include "project/base_tree.h"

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

}  // namespace

BaseTree::BaseTree(const std::string& ref)
    : repository_(identity(run_git({"rev-parse", "--show-toplevel"}, "find the repository"))) {
  commit_ = fork_point(ref);
  run_git({"-C", repository_, "read-tree", commit_}, "read the base", scratch_.path() / "index");
  run_git(
      {"-C", repository_, "checkout-index", "--all", fmt::format("--prefix={}/", root().native())},
      "write out the base", scratch_.path() / "index");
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
  policy::Target earlier = target;
  for (std::vector<std::string>* paths : {&earlier.paths, &earlier.chart.values}) {
    for (std::string& path : *paths) path = moved(path);
    std::erase_if(*paths, [](const std::string& path) { return !fs::exists(path); });
  }
  if (earlier.paths.empty()) return {};
  policy::Config config = reading.config;
  config.excluded.base = moved(config.excluded.base);
  Reading then{config, {}, reading.workspace, reading.server};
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
      run_git({"-C", repository_, "diff", "--name-only", "--no-renames", "-z", commit_, "--"},
              "list the changes") +
      run_git({"-C", repository_, "ls-files", "--others", "--exclude-standard", "-z"},
              "list the new files");
  std::vector<std::string> files;
  for (const std::string_view name : split(names, std::string_view("\0", 1))) {
    if (!name.empty()) files.push_back(repository_ / name);
  }
  return files;
}

Discovery BaseTree::discover(const Search& today, const policy::Config& moved_config,
                             std::set<std::string> skipped) const {
  Workspace::Options options = today.repository.workspace->options();
  options.repository = root();
  Search then{.folder = moved(today.folder),
              .repository = {std::make_shared<const Workspace>(options), nullptr, moved_config,
                             today.repository.server_of, today.repository.progress},
              .today = today.today,
              .ns = today.ns,
              .keeps_plain = true,
              .limits = {.skipped = std::move(skipped)}};
  for (const fs::path& file : today.claimed) then.claimed.insert(moved(file));
  return project::discover(std::move(then));
}

}  // namespace schedlint::project
