#include "checker/shared_files.h"

#include <map>
#include <set>
#include "model/collections.h"

namespace schedlint::checker {
namespace {

/// Paths on the command line stand for the targets that read them, if those have one cluster.
bool stands_for(const std::vector<policy::Target>& readers, const Request& request,
                const policy::Config& config) {
  const std::vector<std::string>& usual = config.unnamed.snapshots;
  std::set<std::vector<std::string>> clusters;
  for (const policy::Target& reader : readers) {
    if (reader.node_pools) return false;
    clusters.insert(reader.snapshots.empty() ? usual : reader.snapshots);
  }
  if (!usual.empty() && !request.live && request.given.snapshots.empty()) clusters.insert(usual);
  return clusters.size() <= 1;
}

}  // namespace

void leave_disputed_fixes(Assessment& assessment, const Request& request,
                          const Settings& settings) {
  const auto has_fix = [](const Finding& finding) { return finding.fix.has_value(); };
  if (settings.config.targets.empty() || std::ranges::none_of(assessment.findings, has_fix)) return;
  using Place = std::pair<std::string, size_t>;
  std::map<std::pair<std::string, size_t>, Place> place_of;
  for (const WorkloadAssessment& workload : assessment.workloads)
    place_of[{workload.target, workload.manifest}] = {settings.files().identity(workload.file),
                                                      workload.line};
  std::map<std::pair<Place, std::vector<std::string>>, std::set<std::string>> backers;
  const auto backers_of = [&](const Finding& finding, const Fix& fix) -> auto& {
    return backers[{place_of[{finding.target, finding.manifest.value_or(SIZE_MAX)}], fix.diff}];
  };
  for (const Finding& finding : assessment.findings) {
    if (finding.fix) backers_of(finding, *finding.fix).insert(finding.target);
  }
  const std::vector<policy::Target> targets = settings.config.all_targets();
  std::map<std::filesystem::path, std::vector<const policy::Target*>> readers_by_input;
  for (const policy::Target& target : targets) {
    for (const std::filesystem::path& input : project::inputs_of(settings.files(), target))
      readers_by_input[input].push_back(&target);
  }
  for (Finding& finding : assessment.findings) {
    if (!finding.fix || finding.fix->use == Fix::Use::Manual) continue;
    std::vector<policy::Target> readers;
    // A chart's folder stands for its files.
    for (std::filesystem::path path = settings.files().identity(finding.fix_file());
         path.has_relative_path(); path = path.parent_path()) {
      for (const policy::Target* reader : at_or_empty(readers_by_input, path))
        readers.push_back(*reader);
    }
    const std::set<std::string>& names = backers_of(finding, *finding.fix);
    const auto backs_it = [&](const policy::Target& one) { return names.contains(one.name); };
    // With `--target`, named paths are judged in targets that may not list them.
    const bool judges_agree =
        !request.names_paths() || std::ranges::all_of(settings.targets, backs_it);
    const bool readers_agree = request.names_paths() && request.target_names.empty()
                                   ? stands_for(readers, request, settings.config)
                                   : std::ranges::all_of(readers, backs_it);
    if (judges_agree && readers_agree) continue;
    finding.fix->use = Fix::Use::Manual;
    finding.fix->why_manual = "other targets share the file";
  }
}

}  // namespace schedlint::checker
