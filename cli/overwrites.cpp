#include "cli/overwrites.h"

#include "project/layout.h"
#include "read/files.h"

namespace schedlint::cli {

std::optional<InputError> find_overwrite(const LintArguments& arguments, const Settings& settings) {
  namespace fs = std::filesystem;
  std::error_code absent;
  const std::string& baseline = arguments.write_baseline;
  if (fs::is_regular_file(baseline, absent)) {
    const read::SourceTextPtr old = read::load_if_readable(baseline);
    if (old && !old->text().empty() &&
        old->text().find("schedlintBaseline") == std::string_view::npos)
      return InputError{.file = baseline,
                        .message = "is no baseline, so it was not overwritten",
                        .help = "`--write-baseline` takes the name of the file to write"};
  }
  std::vector<std::string> in_use{settings.file, settings.baseline, baseline};
  for (const policy::Target& target : settings.targets) {
    for (const auto* files : {&target.paths, &target.snapshots, &target.chart.values})
      append(in_use, *files);
  }
  for (const Output& output : arguments.outputs) {
    if (output.file.empty() || fs::is_other(output.file, absent)) continue;
    const auto is_it = [id = project::identity(output.file)](const std::string& file) {
      return !file.empty() && project::identity(file) == id;
    };
    if (std::ranges::any_of(in_use, is_it))
      return InputError{.file = output.file,
                        .message = "has another use in this command, so it was not overwritten",
                        .help = "give each report a file of its own"};
    in_use.push_back(output.file);
  }
  return std::nullopt;
}

}  // namespace schedlint::cli
