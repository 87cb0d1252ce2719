#include "project/focus.h"

#include "project/layout.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> inputs_of(const std::string& path) {
  const fs::path folder =
      fs::path(path).filename() == "Chart.yaml" || fs::path(path).stem() == "kustomization"
          ? identity(path).parent_path()
          : identity(path);
  return kustomization_in(folder).empty() || is_chart(folder) ? std::vector{folder}
                                                              : inputs_of_kustomization(folder);
}

}  // namespace

Focus::Focus(const std::vector<std::string>& files) {
  for (const std::string& file : files) files_.insert(identity(file));
}

bool Focus::touches(const std::vector<fs::path>& inputs) const {
  return std::ranges::any_of(inputs, [&](const fs::path& input) {
    const auto next = files_.lower_bound(input);
    return next != files_.end() && lies_in(*next, input);
  });
}

std::vector<policy::Target> Focus::targets(const policy::Config& config) const {
  std::vector<InputError> not_ours;
  Listing listing = list_folder(".", config.excluded, not_ours);
  // The later of two namesakes is the one that is judged.
  std::ranges::stable_partition(
      listing.manifests, [&](const std::string& file) { return !files_.contains(identity(file)); });
  std::vector<policy::Target> found{{.paths = std::move(listing.manifests), .is_guessed = true}};
  for (const std::string& folder : listing.packages)
    found.push_back({.name = folder, .paths = {folder}, .is_guessed = true});
  return found;
}

bool Focus::may_touch(const policy::Target& target) const {
  const auto is_touched = [&](const std::string& path) { return touches(inputs_of(path)); };
  return std::ranges::any_of(target.paths, is_touched) ||
         std::ranges::any_of(target.chart.values, is_touched);
}

bool Focus::answers_for(const std::string& file, const Sources& sources) const {
  if (files_.contains(identity(file))) return true;
  // Values, helpers and patches have no findings of their own: they answer for all that they shape.
  return std::ranges::any_of(sources.rendered, [&](const Rendered& rendered) {
    const bool gave_it =
        (rendered.error && rendered.error->file == file) ||
        std::ranges::any_of(rendered.texts, [&](const auto& text) { return text->file() == file; });
    if (!gave_it) return false;
    Focus shaping = *this;
    for (const read::SourceTextPtr& text : rendered.texts)
      shaping.files_.erase(identity(text->file()));
    return shaping.touches(rendered.inputs);
  });
}

}  // namespace schedlint::project
