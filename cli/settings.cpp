#include "cli/settings.h"

#include "engine/engine.h"
#include "model/text.h"
#include "project/layout.h"
#include "read/files.h"
#include "read/limits.h"

namespace schedlint::cli {
namespace {

namespace fs = std::filesystem;
using policy::Target;

constexpr const char* kDefaultConfig = ".schedlint.yaml";

InputError usage_error(std::string message, std::string help) {
  return {.file = "<command line>", .message = std::move(message), .help = std::move(help)};
}

std::vector<Target> named_targets(const std::vector<std::string>& wanted,
                                  const policy::Config& config, std::vector<InputError>& errors) {
  std::vector<std::string> names;
  std::vector<Target> chosen;
  for (const Target& target : config.targets) {
    names.push_back(target.name);
    if (contains(wanted, target.name)) chosen.push_back(target);
  }
  for (const std::string& name : wanted) {
    if (contains(names, name)) continue;
    const auto meant = nearest(name, names);
    errors.push_back(
        usage_error(fmt::format("names the target {}, which the settings lack", quote(name)),
                    meant ? fmt::format("did you mean {}?", quote(*meant))
                          : "list it under `targets` in .schedlint.yaml"));
  }
  return chosen;
}

std::vector<Target> choose_targets(const LintArguments& arguments, const Settings& settings,
                                   std::vector<InputError>& errors) {
  const policy::Config& config = settings.config;
  std::vector<Target> targets = config.all_targets();
  if (!arguments.target_names.empty())
    targets = named_targets(arguments.target_names, config, errors);
  if (arguments.audit) {
    const bool has_cluster =
        arguments.live || !arguments.given.snapshots.empty() || !config.unnamed.snapshots.empty();
    if (arguments.target_names.empty()) targets = {{}};
    for (Target& target : targets) target.ns.clear();
    if (!has_cluster &&
        std::ranges::any_of(targets, [](const Target& one) { return one.snapshots.empty(); }))
      errors.push_back(
          usage_error("names no cluster to audit", "give `--snapshot`, `--live` or `--target`"));
    return targets;
  }
  if (settings.focus) {
    if (targets.empty() && arguments.target_names.empty())
      targets = settings.focus->targets(config);

    return targets;
  }
  if (arguments.names_paths() && arguments.target_names.empty()) targets = {{}};
  if (targets.empty() && errors.empty())
    errors.push_back(usage_error("names no path to lint",
                                 "give files or folders, or list `paths` in .schedlint.yaml"));
  return targets;
}

void override_target(const LintArguments& arguments, const policy::Config& config, Target& target) {
  const Target& given = arguments.given;
  if (arguments.names_paths()) target.paths = given.paths;
  if (target.snapshots.empty()) target.snapshots = config.unnamed.snapshots;
  if (arguments.live || !given.snapshots.empty()) target.snapshots = given.snapshots;
  if (!given.ns.empty()) target.ns = given.ns;
  if (target.ns.empty() && arguments.live && !arguments.audit)
    target.ns = context_namespace(arguments.cluster);
  if (!given.chart.release.empty()) target.chart.release = given.chart.release;
  append(target.chart.values, given.chart.values);
  append(target.chart.set, given.chart.set);
}

std::set<fs::path> identities(const std::vector<std::string>& files) {
  std::set<fs::path> found;
  for (const std::string& file : files) {
    if (!file.empty()) found.insert(project::identity(file));
  }
  return found;
}

}  // namespace

Settings read_settings(const LintArguments& arguments, std::vector<InputError>& errors) {
  Settings settings;
  std::error_code absent;
  const std::string path = arguments.config.empty() ? kDefaultConfig : arguments.config;
  settings.file = path;
  if (!arguments.config.empty() || fs::exists(fs::symlink_status(path, absent))) {
    if (const auto text = read::load_file(path, read::limits::kManifestBytes, errors))
      settings.config = policy::read_config(*text, engine::known_rules(), errors);
    settings.is_broken = !errors.empty();
  } else if (fs::exists(".schedlint.yml", absent)) {
    settings.not_checked.emplace_back("the settings in .schedlint.yml: name it .schedlint.yaml");
  }
  if (arguments.in_context) settings.focus.emplace(arguments.given.paths);
  settings.targets = choose_targets(arguments, settings, errors);
  for (Target& target : settings.targets) override_target(arguments, settings.config, target);
  if (settings.focus) {
    if (const auto outside = settings.focus->narrow(settings.targets); !outside.empty())
      settings.not_checked.emplace_back("files that no target reads: ", outside);
  }
  settings.baseline = arguments.baseline.empty() ? settings.config.baseline : arguments.baseline;

  std::vector<std::string> own = settings.config.side_files();
  append(own, std::vector{path, settings.baseline, arguments.write_baseline});
  for (const Target& target : settings.targets) {
    append(own, target.snapshots);
    append(own, target.chart.values);
  }
  settings.side_files = identities(own);
  for (const Output& output : arguments.outputs) own.push_back(output.file);
  settings.own_files = identities(own);
  return settings;
}

std::optional<Target> earlier_form(const Target& target, const policy::Config& earlier,
                                   const LintArguments& arguments) {
  std::vector<Target> candidates = earlier.all_targets();
  if (candidates.empty() || target.is_guessed || (target.name.empty() && arguments.names_paths()))
    return target;
  for (Target& candidate : candidates) override_target(arguments, earlier, candidate);
  auto found = std::ranges::find(candidates, target.name, &Target::name);
  if (found == candidates.end()) {
    found = std::ranges::find_if(candidates, [&](const Target& renamed) {
      return identities(renamed.paths) == identities(target.paths) &&
             renamed.chart == target.chart && renamed.ns == target.ns &&
             identities(renamed.snapshots) == identities(target.snapshots);
    });
  }
  return found != candidates.end() ? std::optional(*found) : std::nullopt;
}

}  // namespace schedlint::cli
