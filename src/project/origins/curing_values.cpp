#include "project/origins/curing_values.h"

#include "model/collections.h"
#include "project/layout.h"
#include "project/origins/chart_values.h"
#include "project/origins/origins.h"
#include "project/origins/tracer.h"

namespace schedlint::project {
namespace {

/// Charts call `storageClassName` by that name, or by `storageClass`.
bool stands_for(std::string_view key, std::string_view field) {
  return key == field || fmt::format("{}Name", key) == field;
}

/// The finding's own template is asked first, then all the others, and then the defaults.
std::vector<std::string> values_for(const Expansion& expansion, const Release& release,
                                    const Finding& finding) {
  const auto is_for_it = [&](const std::string& path) {
    return stands_for(split(path, ".").back(), finding.key_to_set);
  };
  const read::SourceTextPtr own = expansion.text_of(expansion.files().identity(finding.file));
  std::vector<std::string> paths = filtered(values_named_in(own->text()), is_for_it);
  if (paths.empty()) paths = filtered(values_named_by(expansion, release), is_for_it);
  if (paths.empty())
    paths = transformed(
        paths_of_keys(merged_values({release.rendered.default_values}),
                      [&](const Document& one) { return stands_for(one.key, finding.key_to_set); }),
        &FieldPath::str);
  sort_unique(paths);
  std::ranges::stable_partition(paths, [](auto& one) { return !one.starts_with("global."); });
  return paths;
}

bool has_path(const Document& values, const std::string& path) {
  const size_t dot = path.rfind('.');
  const Document& map = dot == std::string::npos ? values : at(values, path.substr(0, dot));
  return map.find(path.substr(dot + 1)) != nullptr;
}

/// Of the last key, where the text has each key after the one before.
std::optional<size_t> offset_of_path(const std::string& path, std::string_view text) {
  size_t offset = 0;
  for (const std::string_view key : split(path, ".")) {
    const std::vector<size_t> places = occurrences_of(key, Part::Key, text.substr(offset));
    if (places.empty()) return std::nullopt;
    offset += places.front();
  }
  return offset;
}

}  // namespace

void point_at_curing_value(const Expansion& expansion, const Release& release, Finding& finding) {
  const std::vector<std::string> paths = values_for(expansion, release, finding);
  if (paths.empty()) return;
  finding.help = fmt::format("set {} {} in the chart's values{}{}",
                             paths.size() > 1 ? "one of" : "the value", sample(quote_each(paths)),
                             finding.help.starts_with("set ") || finding.help.empty() ? "" : "; ",
                             finding.help.starts_with("set ") ? "" : finding.help);
  const std::string_view key = split(paths.front(), ".").back();
  const Workspace& workspace = *expansion.repository().workspace;
  const Rendered& rendered = release.rendered;
  const bool is_given = has_path(merged_values(rendered.given_values), paths.front());
  const bool is_written =
      is_given || has_path(merged_values({rendered.default_values}), paths.front());
  for (const std::filesystem::path& file : expansion.files_behind(release, nullptr)) {
    const read::SourceTextPtr text = expansion.text_of(file);
    const std::optional<size_t> offset = offset_of_path(paths.front(), text->text());
    if (!is_written || !offset || is_chart_template(expansion.files(), file) ||
        is_given == (text->text() == rendered.default_values) ||
        (!lies_in(file, workspace.repository()) && workspace.holds(file)))
      continue;
    finding.origin = {text->file(), text->span(*offset, key.size())};
    return;
  }
  if (std::optional<Origin> definition = definition_of(expansion, release))
    finding.origin = std::move(definition);
}

}  // namespace schedlint::project
