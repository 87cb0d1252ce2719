#include "cli/arguments.h"

#include <filesystem>

#include "model/collections.h"
#include "model/text.h"
#include "read/files.h"
#include "read/syntax/node_syntax.h"

namespace schedlint::cli {
namespace {

/// `deploy/api` names a Deployment unless there is such a file or folder.
std::string take_live_objects(LintArguments& arguments) {
  std::vector<std::string>& paths = arguments.given.paths;
  std::error_code absent;
  // kubectl also takes `pod NAME`.
  if (paths.size() == 2 && !std::filesystem::exists(paths[0], absent) &&
      read::parse_object_ref(join(paths, "/")))
    paths = {join(paths, "/")};
  std::erase_if(paths, [&](const std::string& path) {
    const auto object =
        std::filesystem::exists(path, absent) ? std::nullopt : read::parse_object_ref(path);
    if (object) arguments.live_objects.push_back(*object);
    return object.has_value();
  });
  if (!arguments.names_live_objects()) return {};
  arguments.audit = true;
  if (!paths.empty())
    return fmt::format("{} is taken for a path; give objects of the cluster or manifests, not both",
                       quote(paths.front()));
  if (!arguments.base.empty())
    return "`--base` compares files, so it cannot go with objects of the cluster";
  return {};
}

std::string fault_in_what_if(const LintArguments& arguments) {
  const NodeChange& change = arguments.node_change;
  if (!change.edited.requirements.empty() && !change.edits_nodes())
    return "`--on-nodes` needs a `--taint` or a `--label`";
  if (change.states != NodeChange().states && change.without.empty() && arguments.survive.empty())
    return "`--node-state` needs `--without-nodes` or `--survive`";
  const auto uncounted =
      std::ranges::count_if(change.additions, [](const auto& one) { return !one.count; });
  if (uncounted > 1) return "only one `--add-nodes` can leave out its count";
  if (uncounted > 0 && (arguments.headroom || arguments.names_live_objects()))
    return "here `--add-nodes` needs a count, as in `pool=general:2`";
  if (!change.empty() && !arguments.base.empty())
    return "`--base` and a what-if each report a difference, so give only one";
  return {};
}

}  // namespace

std::string describe_command(const std::vector<std::string>& words) {
  std::string text = "schedlint";
  bool is_setting = false;
  for (const std::string& word : words) {
    const size_t start = word.starts_with("--set=") ? std::string_view("--set=").size() : 0;
    text += ' ' + (is_setting || start > 0 ? word.substr(0, word.find('=', start)) + "=..."
                                           : without_credentials(word));
    is_setting = word == "--set";
  }
  return text;
}

std::string complete_arguments(LintArguments& arguments) {
  const policy::Target& given = arguments.given;
  const bool names_input = !arguments.stdin_name.empty();
  if (names_input && !contains(given.paths, "-")) arguments.given.paths.emplace_back("-");
  arguments.live |= !arguments.cluster.kubeconfig.empty() || !arguments.cluster.context.empty();
  if (arguments.live && !given.snapshots.empty())
    return "give a snapshot or a live cluster, not both";
  if (arguments.server_dry_run && !arguments.live) return "--server-dry-run needs --live";
  const auto piped = std::ranges::count(given.paths, "-");
  if (piped + std::ranges::count(given.snapshots, "-") +
          std::ranges::count(given.chart.values, "-") >
      1)
    return "standard input can be read only once";
  std::ranges::replace(arguments.given.chart.values, std::string("-"), std::string(kStandardInput));
  if (piped > 0 && !arguments.base.empty()) return "`--base` needs files, not standard input";
  if (piped > 0 && arguments.in_context && !names_input)
    return "standard input is no part of a repository, so `--in-context` needs `--stdin-filename`";
  if (std::string fault = arguments.view() != View::Findings ? take_live_objects(arguments) : "";
      !fault.empty())
    return fault;
  if (std::string fault = fault_in_what_if(arguments); !fault.empty()) return fault;
  const NodeChange& change = arguments.node_change;
  if (!arguments.write_baseline.empty() && (!arguments.target_names.empty() || !change.empty()))
    return "a baseline lists all targets as they are, so it cannot be written for one, or for a "
           "what-if";
  arguments.fix |= arguments.unsafe_fixes || arguments.diff;
  const auto is_read_once = [](const std::string& path) {
    std::error_code absent;
    return path == "-" || std::filesystem::is_fifo(path, absent);
  };
  if (arguments.fix &&
      (std::ranges::any_of(given.paths, is_read_once) || contains(given.snapshots, "-")))
    return "fixes need files, not standard input or a pipe";
  if (names_input) {
    std::ranges::replace(arguments.given.paths, std::string("-"), arguments.stdin_name);
    // Nothing can deploy a file that was never saved.
    arguments.in_context &= read::disk().exists(arguments.stdin_name);
  }
  if (arguments.fix && !change.empty())
    return "a fix is checked against the cluster as it is, so it cannot go with a what-if";
  for (const Output& output : arguments.outputs) {
    const std::vector<std::string> formats = Output::formats(arguments.view());
    if (!contains(formats, output.format))
      return fmt::format("{} is not one of the formats {}", quote(output.format),
                         join(formats, ", "));
    if (!output.file.empty()) arguments.reports.push_back(output.file);
    arguments.maps_nodes |= output.format == "html";
  }
  const auto printed = std::ranges::count(arguments.outputs, "", &Output::file);
  if (printed > 1)
    return "only one format can go to standard output; give the others a file, as in `--output "
           "sarif=report.sarif`";
  if (printed == 0) arguments.outputs.push_back({"text"});
  return {};
}

}  // namespace schedlint::cli
