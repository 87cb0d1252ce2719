#include "checker/checker.h"

#include "model/text.h"
#include "read/files.h"
#include "read/manifests.h"

namespace schedlint::checker {
namespace {

namespace fs = std::filesystem;

/// An earlier report may lie among the manifests, so its place alone does not tell.
bool is_source(const std::string& file, const Settings& settings) {
  if (!settings.files().is_file(file)) return false;
  Deploy deploy;
  std::vector<InputError> no_manifest;
  if (const read::SourceTextPtr text = settings.files().load_if_readable(file))
    read::read_manifests(text, Symbol("default"), deploy, no_manifest);
  if (!deploy.manifests.empty() || deploy.other_objects > 0) return true;
  const fs::path type = fs::path(file).extension();
  return (type == ".yaml" || type == ".yml" || type == ".tpl") &&
         std::ranges::any_of(settings.targets, [&, focus = project::Focus(
                                                       settings.files(), {file})](const auto& one) {
           return focus.touches(project::inputs_of(settings.files(), one));
         });
}

}  // namespace

std::optional<InputError> Checker::find_overwrite() const {
  const std::string& baseline = request_.write_baseline;
  if (const read::SourceTextPtr old = settings_.files().load_if_readable(baseline);
      old && !old->text().empty() && !has_text(old->text(), "schedlintBaseline"))
    return InputError{.file = baseline,
                      .message = "is no baseline, so it was not overwritten",
                      .help = "`--write-baseline` takes the name of the file to write"};
  std::set<fs::path> in_use = settings_.side_files;
  for (const policy::Target& target : settings_.targets) {
    for (const std::string& path : target.paths) in_use.insert(settings_.files().identity(path));
  }
  for (const std::string& report : request_.reports) {
    if (settings_.files().type_of(report) == read::FileType::Other) continue;
    if (!in_use.insert(settings_.files().identity(report)).second || is_source(report, settings_))
      return InputError{.file = report,
                        .message = "has another use, so it was not overwritten",
                        .help = "give each report a file of its own"};
  }
  return std::nullopt;
}

}  // namespace schedlint::checker
