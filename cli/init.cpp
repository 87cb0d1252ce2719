#include <cstdio>
#include <filesystem>

#include "checker/checker.h"
#include "cli/commands.h"
#include "model/collections.h"
#include "model/text.h"
#include "project/git.h"

namespace schedlint::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSettingsFile = ".schedlint.yaml";
/// Hidden, so that no deploy tool takes a snapshot for a manifest.
constexpr const char* kOwnFolder = ".schedlint/";
constexpr const char* kSnapshotFile = ".schedlint/snapshot.json";
constexpr std::string_view kActionToFillIn = "OWNER/schedlint@main";

/// Clouds put their own words before a cluster's name, as in `gke_project_zone_prod`.
bool is_context_of(std::string_view context, const std::string& cluster) {
  const std::string name = fs::path(cluster).filename();
  const size_t last_word = context.find_last_of("/_@") + 1;
  return context.substr(last_word) == name || context == "kind-" + name;
}

class Initialiser {
 public:
  Initialiser(const InitArguments& arguments, const checker::Progress& progress)
      : arguments_(arguments), progress_(progress) {}

  Outcome run() && {
    if (exists(kSettingsFile)) {
      say("kept {}, which is there already", kSettingsFile);
      complete_settings();
    } else {
      write_settings();
    }
    if (is_ignored(snapshot_))
      next_.push_back(
          fmt::format("git ignores {0}, so add it with `git add --force {0}`", snapshot_));
    if (arguments_.pre_commit) {
      write_recipe("pre-commit-config.yaml", ".pre-commit-config.yaml");
      next_.emplace_back("run `pre-commit install`");
    }
    if (arguments_.github) write_workflows();
    if (arguments_.gitlab) {
      write_recipe("gitlab-ci.yml", ".gitlab-ci.yml");
      next_.emplace_back("set the CI variable SCHEDLINT_URL; see the job's first lines");
    }
    next_.emplace_back("run `schedlint lint --pull`, and commit the new files");
    for (const std::string& step : next_) say("next: {}", step);
    return std::move(outcome_);
  }

 private:
  template <typename... Words>
  void say(fmt::format_string<Words...> format, Words&&... words) {
    outcome_.out += printable(fmt::format(format, std::forward<Words>(words)...)) + '\n';
  }

  void fail(const std::string& message) {
    outcome_.err += fmt::format("error: {}\n", printable(message));
    outcome_.status = kBadUsageOrInput;
  }

  /// A link that leads nowhere is the user's too.
  static bool exists(const fs::path& file) { return fs::exists(fs::symlink_status(file)); }

  static bool is_ignored(const std::string& file) {
    return !file.empty() &&
           std::ranges::any_of(project::ignored_by_git(read::disk(), read::disk().identity(".")),
                               [&](const fs::path& one) {
                                 return project::lies_in(read::disk().identity(file), one);
                               });
  }

  bool create(const fs::path& file, std::string_view text) {
    std::error_code left_to_fopen;
    fs::create_directories(file.parent_path(), left_to_fopen);
    std::FILE* stream = std::fopen(file.c_str(), "wx");
    const bool has_all =
        stream != nullptr && std::fwrite(text.data(), 1, text.size(), stream) == text.size();
    if (stream != nullptr && std::fclose(stream) == 0 && has_all) {
      say("wrote {}", file.native());
      return true;
    }
    fail(fmt::format("cannot write {}: {}", file.native(), std::generic_category().message(errno)));
    if (stream != nullptr) fs::remove(file);
    return false;
  }

  /// Empty if there is no cluster to ask.
  std::string context() {
    if (arguments_.skips_snapshot) return {};
    try {
      return either(
          kube::from_kubeconfig(arguments_.cluster.kubeconfig, arguments_.cluster.context).context,
          "in-cluster");
    } catch (const net::Error&) {
      if (arguments_.cluster.kubeconfig.empty() && arguments_.cluster.context.empty()) {
        say("took no snapshot, since no kubeconfig names a cluster");
        return {};
      }
      throw;
    }
  }

  /// Throws net::Error.
  void take_snapshot(const std::string& context, const std::string& file) {
    if (exists(file)) {
      say("kept {}, which is there already", file);
    } else if (!context.empty()) {
      const kube::Capture capture = checker::capture_cluster(arguments_.cluster, {}, progress_);
      outcome_.err += checker::describe_unavailable({.forbidden = capture.forbidden});
      say("read the cluster of the context {}", quote(context));
      if (!create(file, capture.text)) return;
    } else {
      return;
    }
    snapshot_ = file;
  }

  /// Settings that name one snapshot get it, if it is missing.
  void complete_settings() {
    std::vector<InputError> errors;
    const policy::Config config = checker::read_settings(read::disk(), {}, errors).config;
    const std::vector<std::string>& files = config.unnamed.snapshots;
    if (files.size() == 1) {
      take_snapshot(context(), files.front());
    } else if (files.empty() && errors.empty() && config.targets.empty()) {
      const ReleaseList found = releases();
      if (!found.settings_to_add.empty()) {
        cluster_settings(found);
      } else if (config.clusters.empty()) {
        take_snapshot(context(), kSnapshotFile);
      }
      if (snapshot_.empty()) return;
      next_ = {fmt::format("in {}, take the # off the line that names {}, or add such a line",
                           kSettingsFile, snapshot_),
               "if your CI job fails on `error` alone, make that `error,unchecked`"};
    }
  }

  ReleaseList releases() const {
    const checker::Request request{.discover = true, .progress = progress_};
    return checker::Checker(read::disk(), request).list_releases();
  }

  void write_settings() {
    const ReleaseList found = releases();
    std::string text =
        "# `schedlint rules` lists what is checked. The manual has all the settings.\nversion: 1\n";
    if (found.settings_to_add.empty()) {
      if (!arguments_.target.empty())
        throw std::runtime_error(
            "`--target` is only for a repository that deploys to several clusters");
      say("found {}", found.rows.size() == 1 ? found.rows.front().title
                                             : count_of(found.rows.size(), "release"));
      take_snapshot(context(), kSnapshotFile);
      text += fmt::format("{}snapshot: {}\n", snapshot_.empty() ? "# " : "", kSnapshotFile);
      if (snapshot_.empty())
        next_.emplace_back(
            "to check that pods get nodes, run `schedlint init` again with a cluster");
    } else {
      text += cluster_settings(found);
    }
    create(kSettingsFile, text);
  }

  /// The wrong snapshot would reject what is right, so only a sure match gets one.
  std::string cluster_settings(const ReleaseList& found) {
    std::map<std::string, std::string> lines;
    for (const ReleaseRow& row : found.rows) {
      for (const std::string& line : found.settings_to_add) {
        if (has_text(line, fmt::format("{{name: {},", json_string(row.cluster))))
          lines[row.cluster] = line;
      }
    }
    const auto names = transformed(lines, [](const auto& one) { return one.first; });
    say("found {} for {}: {}", count_of(found.rows.size(), "release"),
        count_of(names.size(), "cluster"), sample(quote_each(names), 8));
    const std::string name = context();
    const auto matches = filtered(names, [&](const std::string& one) {
      return arguments_.target.empty()
                 ? is_context_of(name, one)
                 : arguments_.target == one || arguments_.target == fs::path(one).filename();
    });
    if (!arguments_.target.empty() && matches.size() != 1)
      throw std::runtime_error(fmt::format("{} is not one of the clusters {}",
                                           quote(arguments_.target), sample(quote_each(names), 8)));
    std::string text;
    for (const auto& [cluster, line] : lines) {
      const std::string file = fmt::format("{}{}.json", kOwnFolder,
                                           replace_all(replace_all(cluster, "/", "-"), ":", ""));
      if (matches == std::vector{cluster}) take_snapshot(name, file);
      text +=
          fmt::format("{}{}\n", snapshot_ == file ? "" : "#",
                      replace_all(line, "snapshot: FILE}", "snapshot: " + json_string(file) + "}"));
    }
    if (snapshot_.empty() && !name.empty())
      say("took no snapshot, since the context {} is not named as one of them; `--target` says "
          "which it is",
          quote(name));
    next_.emplace_back(
        "for each further cluster, run `schedlint init --context CONTEXT --target NAME`");
    return "# A cluster whose line is a comment is checked only by the rules that need no "
           "snapshot.\nclusters:\n" +
           text;
  }

  /// Where the user has such a file already, the recipe goes beside the snapshot.
  void write_recipe(std::string_view recipe, const std::string& file) {
    std::string text =
        replace_all(ci_recipe(recipe), kSnapshotFile, either(snapshot_, kSnapshotFile));
    if (!arguments_.action.empty()) text = replace_all(text, kActionToFillIn, arguments_.action);
    // Without a snapshot, no workload has a verdict.
    if (snapshot_.empty()) text = replace_all(text, "error,unchecked", "error");
    const std::string beside = kOwnFolder + std::string(recipe);
    if (!exists(file)) {
      create(file, text);
      return;
    }
    say("kept {}, which is there already", file);
    const read::SourceTextPtr theirs = read::disk().load_if_readable(file);
    if (file != beside && !(theirs && has_text(theirs->text(), "schedlint")) && !exists(beside) &&
        create(beside, text))
      next_.push_back(fmt::format("add what {} holds to {}", beside, file));
  }

  void write_workflows() {
    write_recipe("github-actions.yml", ".github/workflows/schedlint.yml");
    if (arguments_.action.empty())
      next_.emplace_back(
          "in the workflows, put the owner of schedlint's repository in place of OWNER");
    if (snapshot_.empty()) return;
    write_recipe("refresh-snapshot.yml", ".github/workflows/schedlint-snapshot.yml");
    write_recipe("snapshot-rbac.yaml", std::string(kOwnFolder) + "snapshot-rbac.yaml");
    next_.emplace_back(
        "for the weekly refresh, follow the first lines of "
        ".github/workflows/schedlint-snapshot.yml");
  }

  const InitArguments& arguments_;
  const checker::Progress& progress_;
  std::string snapshot_;  ///< Empty until there is one.
  std::vector<std::string> next_;
  Outcome outcome_;
};

}  // namespace

Outcome init(const InitArguments& arguments, const checker::Progress& progress) try {
  const fs::path root = project::repository_of(read::disk(), ".");
  if (root != read::disk().identity("."))
    throw std::runtime_error("run it in the repository's root, which is " + quote(root.native()));
  return Initialiser(arguments, progress).run();
} catch (const net::Error& error) {
  return {.err = fmt::format("error: no snapshot was taken, and nothing was written: {}\n"
                             "name another cluster with `--context`, or pass `--no-snapshot`\n",
                             printable(error.what())),
          .status = kBadUsageOrInput};
} catch (const std::runtime_error& error) {
  return {.err = fmt::format("error: {}\n", printable(error.what())), .status = kBadUsageOrInput};
}

}  // namespace schedlint::cli
