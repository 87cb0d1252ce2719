#include "cli/lint.h"

#include <filesystem>
#include <set>

#include "engine/engine.h"
#include "policy/config.h"
#include "read/files.h"
#include "read/limits.h"
#include "read/manifests.h"
#include "read/snapshot.h"

namespace schedlint::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDefaultConfig = ".schedlint.yaml";

/// Reads each file once, so that a snapshot kept among the manifests is not applied as one.
class Inputs {
 public:
  explicit Inputs(std::vector<InputError>& errors) : errors_(errors) {}

  policy::Config config(std::string path) {
    std::error_code absent;
    if (path.empty() && !fs::exists(fs::symlink_status(kDefaultConfig, absent))) return {};
    if (path.empty()) path = kDefaultConfig;
    claim(path);
    const read::SourceTextPtr text = read::load_file(path, read::limits::kManifestBytes, errors_);
    return text ? policy::read_config(*text, engine::rule_ids(), errors_) : policy::Config();
  }

  void add_snapshot(const std::string& path, Cluster& cluster) {
    claim(path);
    const read::SourceTextPtr text = read::load_file(path, read::limits::kSnapshotBytes, errors_);
    if (text) add_snapshot(*text, cluster);
  }

  /// It goes through the snapshot format, so that the two cannot give different verdicts.
  void add_live_cluster(const ClusterChoice& choice, Cluster& cluster) {
    try {
      add_snapshot(read::SourceText("<cluster>", capture_cluster(choice, false).text), cluster);
    } catch (const net::Error& error) {
      errors_.push_back(
          {.file = "<cluster>", .message = std::string("cannot be read: ") + error.what()});
    }
  }

  /// How many files it read.
  size_t add_manifests(const std::string& path, const Symbol& ns,
                       const policy::PathPatterns& excluded, Release& release) {
    size_t count = 0;
    const size_t earlier_errors = errors_.size();
    for (const std::string& file : read::expand_path(path, errors_)) {
      if (file != "-" && excluded.covers(file)) continue;
      // The snapshot and the settings are manifests only if they are named as such.
      const std::string id = identity(file);
      if ((file != path && claimed_.contains(id)) || !read_as_manifest_.insert(id).second) continue;
      if (const auto text = read::load_file(file, read::limits::kManifestBytes, errors_)) {
        read::read_manifests(text, ns, release, errors_);
        ++count;
      }
    }
    release.incomplete |= errors_.size() > earlier_errors;
    return count;
  }

 private:
  void add_snapshot(const read::SourceText& text, Cluster& cluster) {
    if (auto error = read::read_snapshot(text, cluster)) errors_.push_back(std::move(*error));
  }

  static std::string identity(const std::string& file) {
    std::error_code unresolved;
    const fs::path canonical = fs::canonical(file, unresolved);
    return unresolved ? file : canonical.native();
  }

  void claim(const std::string& file) { claimed_.insert(identity(file)); }

  std::vector<InputError>& errors_;
  std::set<std::string> claimed_;
  std::set<std::string> read_as_manifest_;
};

report::Results gather(const LintArguments& arguments) {
  report::Results results{.fails_from = arguments.fails_from};
  Inputs inputs(results.errors);
  policy::Config config = inputs.config(arguments.config);
  auto cluster = std::make_unique<Cluster>();
  if (arguments.live) inputs.add_live_cluster(arguments.cluster, *cluster);
  for (const std::string& path : arguments.snapshots) inputs.add_snapshot(path, *cluster);
  // Half a cluster, or half its pools, could prove what is false.
  const bool set_aside = !results.errors.empty();
  if (set_aside) {
    cluster = std::make_unique<Cluster>();
    config.assumptions = {};
  }
  Release release;
  std::vector<std::string> paths = arguments.paths;
  for (const std::string& listed :
       paths.empty() ? config.paths.patterns : std::vector<std::string>()) {
    paths.push_back(fs::proximate(config.paths.base / listed));
  }
  if (paths.empty())
    results.errors.push_back({.file = "<command line>",
                              .message = "names no path to lint",
                              .help = "give files or folders, or list `paths` in .schedlint.yaml"});
  for (const std::string& path : paths)
    results.files += inputs.add_manifests(path, Symbol(arguments.ns), config.excluded, release);
  results.other_objects = release.other_objects;
  results.not_kubernetes = release.not_kubernetes;
  results.assessment = engine::assess(*cluster, release, config.assumptions,
                                      {.each = arguments.each,
                                       .explain = arguments.explain,
                                       .policy = &config.rules,
                                       .today = policy::today()});
  if (set_aside && !results.assessment.workloads.empty()) {
    results.assessment.not_checked.front() =
        "whether pods get nodes: the cluster or the settings could not be read in full, so neither "
        "was used";
  }
  return results;
}

}  // namespace

Outcome lint(const LintArguments& arguments, const Styles& styles) {
  const report::Results results = gather(arguments);
  Outcome outcome;
  std::vector<InputError> errors = results.errors;
  for (const Output& output : arguments.outputs) {
    if (output.file.empty()) {
      outcome.out = render(output, results, arguments.explain, styles.out);
    } else if (auto error =
                   write_file(output.file, render(output, results, arguments.explain, {}))) {
      errors.push_back(std::move(*error));
    }
  }
  for (const InputError& error : errors)
    outcome.err += report::render_input_error(error, styles.err);
  const auto fails = [&](const Finding& finding) {
    return finding.severity >= arguments.fails_from;
  };
  if (std::ranges::any_of(results.assessment.findings, fails)) outcome.status = kRejected;
  if (!errors.empty()) outcome.status = kBadUsageOrInput;
  return outcome;
}

}  // namespace schedlint::cli
