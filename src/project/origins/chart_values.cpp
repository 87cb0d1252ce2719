#include "project/origins/chart_values.h"

#include <ranges>

#include "model/collections.h"
#include "project/render/renderer.h"

namespace schedlint::project {

Document merged_values(const std::vector<std::string>& texts) try {
  Document all = map_of();
  for (const std::string& text : texts) merge(all, map_at(parse_document(text, "")));
  return all;
} catch (const Gap&) {
  return {};
}

std::vector<std::string> values_named_in(std::string_view chart_template) {
  std::vector<std::string> paths;
  const std::vector<std::string_view> parts = split(chart_template, ".Values.");
  for (const std::string_view rest : parts | std::views::drop(1)) {
    paths.emplace_back(rest.begin(), std::ranges::find_if_not(rest, [](unsigned char one) {
                         return std::isalnum(one) != 0 || one == '_' || one == '.';
                       }));
  }
  return paths;
}

std::set<std::string> values_named_by(const Expansion& expansion, const Release& release) {
  std::set<std::string> paths;
  for (const auto& [file, role] : release.rendered.inputs) {
    if (role == Role::Listed || !has_text(file.native(), "/templates/") ||
        !expansion.files().is_file(file))
      continue;
    std::ranges::move(values_named_in(expansion.repository().workspace->read(file)->bytes),
                      std::inserter(paths, paths.end()));
  }
  return paths;
}

std::vector<FieldPath> paths_of_keys(const Document& values,
                                     const std::function<bool(const Document&)>& is_wanted) {
  std::vector<FieldPath> paths;
  for (const Document& entry : map_at(values).children) {
    if (is_wanted(entry)) {
      paths.push_back({entry.key});
      continue;
    }
    for (const FieldPath& below : paths_of_keys(entry, is_wanted))
      paths.push_back(FieldPath{entry.key} / below);
  }
  return paths;
}

}  // namespace schedlint::project
