#include "checker/overwrites.h"

#include "project/layout.h"
#include "read/files.h"
#include "read/manifests.h"

namespace schedlint::checker {
namespace {

namespace fs = std::filesystem;

/// An earlier report may lie among the manifests, so its place alone does not tell.
bool is_source(const std::string& file, const Settings& settings) {
  std::error_code absent;
  if (!fs::is_regular_file(file, absent)) return false;
  Deploy deploy;
  std::vector<InputError> no_manifest;
  if (const read::SourceTextPtr text = read::load_if_readable(file))
    read::read_manifests(text, Symbol("default"), deploy, no_manifest);
  if (!deploy.manifests.empty() || deploy.other_objects > 0) return true;
  const fs::path type = fs::path(file).extension();
  return (type == ".yaml" || type == ".yml" || type == ".tpl") &&
         std::ranges::any_of(settings.targets, [focus = project::Focus({file})](const auto& one) {
           return focus.touches(project::inputs_of(one));
         });
}

}  // namespace

std::optional<InputError> find_overwrite(const Request& request, const Settings& settings) {
  std::error_code absent;
  const std::string& baseline = request.write_baseline;
  if (fs::is_regular_file(baseline, absent)) {
    const read::SourceTextPtr old = read::load_if_readable(baseline);
    if (old && !old->text().empty() &&
        old->text().find("schedlintBaseline") == std::string_view::npos)
      return InputError{.file = baseline,
                        .message = "is no baseline, so it was not overwritten",
                        .help = "`--write-baseline` takes the name of the file to write"};
  }
  std::set<fs::path> in_use = settings.side_files;
  for (const policy::Target& target : settings.targets) {
    for (const std::string& path : target.paths) in_use.insert(project::identity(path));
  }
  for (const std::string& report : request.reports) {
    if (fs::is_other(report, absent)) continue;
    if (!in_use.insert(project::identity(report)).second || is_source(report, settings))
      return InputError{.file = report,
                        .message = "has another use, so it was not overwritten",
                        .help = "give each report a file of its own"};
  }
  return std::nullopt;
}

}  // namespace schedlint::checker
