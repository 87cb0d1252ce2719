#include "checker/settings.h"

#include "engine/engine.h"
#include "model/collections.h"
#include "model/text.h"
#include "project/git.h"
#include "project/layout.h"
#include "read/dumps.h"
#include "read/files.h"
#include "read/limits.h"

namespace schedlint::checker {
namespace {

namespace fs = std::filesystem;
using policy::Target;

constexpr const char* kDefaultConfig = ".schedlint.yaml";

InputError usage_error(std::string message, std::string help) {
  return {.file = "<command line>", .message = std::move(message), .help = std::move(help)};
}

/// The nearest folder with settings, from the working one up to the repository's root.
fs::path settings_folder(const FileSystem& files) {
  const fs::path repository = project::repository_of(files, ".");
  for (fs::path up; project::lies_in(files.identity("." / up), repository); up /= "..") {
    if (files.exists(up / kDefaultConfig)) return up;
    if (files.identity("." / up) == repository) break;
  }
  return {};
}

/// A search may find the others.
std::vector<Target> named_targets(const Request& request, Settings& settings,
                                  std::vector<InputError>& errors) {
  std::vector<Target> known = settings.config.targets;
  if (!settings.search) {
    for (const policy::ClusterEntry& cluster : settings.config.clusters)
      known.emplace_back(cluster.target).chart = {};
  }
  std::vector<std::string> names = transformed(known, &Target::name);
  for (const std::string& name : request.target_names) {
    if (contains(names, name)) continue;
    if (settings.search) {
      settings.targets_to_find.push_back(name);
    } else {
      errors.push_back(unknown_target(name, names));
    }
  }
  std::erase_if(known,
                [&](const Target& one) { return !contains(request.target_names, one.name); });
  return known;
}

std::optional<fs::path> folder_to_search(const FileSystem& files, const Request& request,
                                         const policy::Config& config) {
  const std::vector<std::string>& paths = request.given.paths;
  if (request.discover) return files.identity(paths.empty() ? "." : paths.front());
  if (request.audit || !request.given.chart.empty()) return std::nullopt;
  if (!request.names_paths()) {
    if (!config.all_targets().empty() && config.clusters.empty()) return std::nullopt;
    return files.identity(".");
  }
  const bool names_target = std::ranges::any_of(
      config.targets, [&](const Target& one) { return contains(request.target_names, one.name); });
  if (paths.size() > 1 || paths.front() == "-" || names_target) return std::nullopt;
  const fs::path folder = files.identity(paths.front());
  const bool is_root =
      files.exists(folder / ".git") ||
      (folder == files.identity(".") && project::kustomization_in(files, folder).empty() &&
       !project::is_chart(files, folder));
  return is_root ? std::optional(folder) : std::nullopt;
}

std::vector<Target> choose_targets(const Request& request, Settings& settings,
                                   std::vector<InputError>& errors) {
  const policy::Config& config = settings.config;
  std::vector<Target> targets = config.all_targets();
  if (!request.target_names.empty()) targets = named_targets(request, settings, errors);
  if (request.audit) {
    const bool has_cluster =
        request.live || !request.given.snapshots.empty() || !config.unnamed.snapshots.empty();
    if (request.target_names.empty()) targets = {{}};
    for (Target& target : targets) target.ns.clear();
    if (!has_cluster &&
        std::ranges::any_of(targets, [](const Target& one) { return one.snapshots.empty(); }))
      errors.push_back(usage_error(request.names_live_objects()
                                       ? "names a live object, but no cluster to find it in"
                                       : "names no cluster to audit",
                                   "give `--snapshot`, `--live` or `--target`"));
    return targets;
  }
  if (!request.target_names.empty()) return targets;
  if (!targets.empty() && !request.names_paths()) return targets;
  settings.search_replaces_targets = true;
  return settings.focus ? settings.focus->targets(config, settings.workspace)
                        : std::vector<Target>{{.paths = {"."}}};
}

void override_target(const Request& request, const policy::Config& config, Target& target) {
  const Target& given = request.given;
  if (request.names_paths()) target.paths = given.paths;
  if (target.snapshots.empty()) target.snapshots = config.unnamed.snapshots;
  if (request.live || !given.snapshots.empty()) target.snapshots = given.snapshots;
  if (!given.ns.empty()) target.ns = given.ns;
  if (target.ns.empty() && request.live && !request.audit)
    target.ns = context_namespace(request.cluster);
  if (!given.chart.release.empty()) target.chart.release = given.chart.release;
  append(target.chart.values, given.chart.values);
  append(target.chart.set, given.chart.set);
}

/// Helm takes `--values -` and `--values <(sops -d FILE)`, and a chart is rendered several times.
read::Edits read_piped_files(const FileSystem& files, const Request& request,
                             std::vector<InputError>& errors) {
  read::Edits piped;
  if (const read::SourceTextPtr text = request.stdin_name.empty()
                                           ? nullptr
                                           : files.load("-", read::limits::kManifestBytes, errors))
    piped.emplace(files.identity(request.stdin_name), text->text());
  for (const std::string& file : request.given.chart.values) {
    const bool is_stdin = file == kStandardInput;
    if (!is_stdin && files.type_of(file) != read::FileType::Other) continue;
    const read::SourceTextPtr text =
        files.load(is_stdin ? "-" : file, read::limits::kManifestBytes, errors);
    piped.try_emplace(files.identity(file), text ? text->text() : "");
  }
  return piped;
}

std::set<fs::path> identities(const FileSystem& files, const std::vector<std::string>& names) {
  std::set<fs::path> found;
  for (const std::string& file : names) {
    if (!file.empty()) found.insert(files.identity(file));
  }
  return found;
}

}  // namespace

Settings read_settings(const FileSystem& files, const Request& request,
                       std::vector<InputError>& errors) {
  Settings settings;
  const fs::path above = request.config.empty() ? settings_folder(files) : "";
  const std::string path =
      request.config.empty() ? (above / kDefaultConfig).native() : request.config;
  settings.file = path;
  // A broken link is listed, and is reported below.
  if (!request.config.empty() || files.exists(path) ||
      contains(files.entries("."), fs::path(".") / path, &read::FolderEntry::path)) {
    if (const auto text = files.load(path, read::limits::kManifestBytes, errors))
      settings.config = policy::read_config(*text, engine::known_rules(), errors);
    settings.is_broken = !errors.empty();
  } else if (files.exists(".schedlint.yml")) {
    settings.not_checked.emplace_back("the settings in .schedlint.yml: name it .schedlint.yaml");
  }
  if (const std::vector<std::string> idle = settings.config.idle_namespace_patterns();
      !idle.empty())
    settings.not_checked.push_back(
        NotChecked("entries of the settings that no namespace can match: ", idle,
                   "; write names, or shell patterns such as `team-*`")
            .as_gap());
  if (request.in_context) settings.focus.emplace(files, request.given.paths);
  settings.search = folder_to_search(files, request, settings.config);
  // In a subfolder, the settings' whole folder is the context for what lies in this one.
  if (!above.empty() && !request.audit &&
      settings.search.value_or(files.identity(".")) == files.identity(".") &&
      (settings.search || request.given.paths.empty())) {
    if (settings.search) settings.search = files.identity(above);
    if (!settings.focus && !request.discover && request.write_baseline.empty())
      settings.focus.emplace(files, std::vector<std::string>{"."});
  }
  settings.workspace = std::make_shared<const project::Workspace>(
      files, project::Workspace::Options{
                 project::repository_of(files, settings.search.value_or(".")),
                 settings.config.sources, project::cache_folder(), !request.no_cache, request.pull,
                 read_piped_files(files, request, errors)});
  settings.targets = choose_targets(request, settings, errors);
  for (Target& target : settings.targets) override_target(request, settings.config, target);
  if (settings.focus) settings.unread_files = settings.focus->narrow(settings.targets);
  settings.baseline = request.baseline.empty() ? settings.config.baseline : request.baseline;

  std::vector<std::string> own = settings.config.side_files();
  append(own, std::vector{path, settings.baseline, request.write_baseline});
  for (const std::string& one : request.given.snapshots)
    append(own, read::snapshot_files(files, one));
  for (const Target& target : settings.targets) {
    append(own, target.chart.values);
    for (const std::string& one : target.snapshots) append(own, read::snapshot_files(files, one));
  }
  settings.side_files = identities(files, own);
  append(own, request.reports);
  settings.own_files = identities(files, own);
  return settings;
}

InputError unknown_target(const std::string& name, const std::vector<std::string>& known) {
  const auto meant = nearest(name, known);
  return usage_error(fmt::format("names the target {}, which the settings lack", quote(name)),
                     meant ? fmt::format("did you mean {}?", quote(*meant))
                     : known.empty() || known.front().empty()
                         ? "list it under `targets` or `clusters` in .schedlint.yaml"
                         : "the targets are " + sample(known, 8));
}

std::optional<Target> earlier_form(const FileSystem& files, const Target& target,
                                   const policy::Config& earlier, const Request& request) {
  std::vector<Target> candidates = earlier.all_targets();
  if (candidates.empty() || target.is_guessed || (target.name.empty() && request.names_paths()))
    return target;
  for (Target& candidate : candidates) override_target(request, earlier, candidate);
  auto found = std::ranges::find(candidates, target.name, &Target::name);
  if (found == candidates.end()) {
    found = std::ranges::find_if(candidates, [&](const Target& renamed) {
      return identities(files, renamed.paths) == identities(files, target.paths) &&
             renamed.chart == target.chart && renamed.ns == target.ns &&
             identities(files, renamed.snapshots) == identities(files, target.snapshots);
    });
  }
  return found != candidates.end() ? std::optional(*found) : std::nullopt;
}

}  // namespace schedlint::checker
