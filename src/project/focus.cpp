#include "project/focus.h"

#include "project/layout.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> inputs_of(const std::string& path) {
  const fs::path folder = identity(package_named_by(path));
  return kustomization_in(folder).empty() || is_chart(folder) ? std::vector{folder}
                                                              : inputs_of_kustomization(folder);
}

/// Deals files, in order, into groups in which no two define the same object.
std::vector<std::vector<std::string>> without_namesakes(const std::vector<std::string>& files,
                                                        const policy::Config& config) {
  std::vector<std::vector<std::string>> groups;
  std::map<std::string, size_t> first_free;
  for (const std::string& file : files) {
    const Sources sources = read_sources({.paths = {file}}, {config});
    size_t group = 0;
    for (const Manifest& manifest : sources.release.manifests)
      group = std::max(group, first_free[manifest.meta().id()]);
    for (const Manifest& manifest : sources.release.manifests) {
      if (manifest.as<Workload>() != nullptr) first_free[manifest.meta().id()] = group + 1;
    }
    if (group == groups.size()) groups.emplace_back();
    groups[group].push_back(file);
  }
  return groups;
}

}  // namespace

Focus::Focus(const std::vector<std::string>& files) {
  for (const std::string& file : files) files_.insert(identity(file));
}

bool Focus::touches(const std::vector<fs::path>& inputs) const {
  return std::ranges::any_of(inputs, [&](const fs::path& input) {
    const auto next = files_.lower_bound(input);
    return (next != files_.end() && lies_in(*next, input)) || covers(input);
  });
}

bool Focus::covers(const fs::path& file) const {
  for (fs::path path = file; path.has_relative_path(); path = path.parent_path()) {
    if (files_.contains(path)) return true;
  }
  return false;
}

std::vector<policy::Target> Focus::targets(const policy::Config& config) const {
  std::vector<InputError> not_ours;
  Listing listing = list_folder(".", config.excluded, not_ours);
  std::vector<std::string> named;
  std::ranges::copy_if(listing.manifests, std::back_inserter(named),
                       [&](const std::string& file) { return covers(identity(file)); });
  std::vector<policy::Target> found;
  for (const std::vector<std::string>& files : without_namesakes(named, config)) {
    // The later of two namesakes is the one that is judged.
    std::ranges::stable_partition(listing.manifests, [&](const std::string& file) {
      return !std::ranges::binary_search(files, file);
    });
    found.push_back({.name = found.empty() ? "" : files.front(),
                     .paths = listing.manifests,
                     .is_guessed = true,
                     .answers_for = files});
  }
  for (const std::string& folder : listing.packages)
    found.push_back({.name = folder, .paths = {folder}, .is_guessed = true});
  return found;
}

bool Focus::may_touch(const policy::Target& target) const {
  const auto is_touched = [&](const std::string& path) { return touches(inputs_of(path)); };
  return std::ranges::any_of(target.paths, is_touched) ||
         std::ranges::any_of(target.chart.values, is_touched);
}

std::vector<std::string> Focus::files_outside(const std::vector<policy::Target>& targets) const {
  std::set<fs::path> inputs;
  for (const policy::Target& target : targets) {
    for (const std::string& path : target.paths) {
      const std::vector<fs::path> more = inputs_of(path);
      inputs.insert(more.begin(), more.end());
    }
    for (const std::string& file : target.chart.values) inputs.insert(identity(file));
  }
  const Focus read({inputs.begin(), inputs.end()});
  std::vector<std::string> outside;
  for (const fs::path& file : files_) {
    std::error_code absent;
    if (!fs::exists(file, absent) || !read.touches({file}))
      outside.push_back(file.lexically_proximate(identity(".")));
  }
  return outside;
}

bool Focus::answers_for(const std::string& file, const Sources& sources) const {
  if (covers(identity(file))) return true;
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
