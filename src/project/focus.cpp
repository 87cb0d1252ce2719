#include "project/focus.h"

#include "model/collections.h"
#include "project/layout.h"
#include "project/namesakes.h"
#include "project/render/workspace.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

void add_manifests(const fs::path& folder, std::vector<fs::path>& files) {
  std::vector<InputError> left_to_the_run;
  for (const std::string& file : list_folder(folder, {}, left_to_the_run).manifests)
    files.push_back(identity(file));
}

}  // namespace

std::vector<fs::path> inputs_of(const policy::Target& target) {
  std::vector<fs::path> inputs;
  for (const std::string& path : target.paths) {
    const fs::path whole = identity(package_named_by(path));
    std::error_code absent;
    if (is_chart(whole) || !fs::is_directory(whole, absent)) {
      inputs.push_back(whole);
    } else if (kustomization_in(whole).empty()) {
      add_manifests(whole, inputs);
    } else {
      append(inputs, inputs_of_kustomization(whole));
    }
  }
  for (const std::string& file : target.chart.values) inputs.push_back(identity(file));
  return inputs;
}

Focus::Focus(const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    const fs::path id = identity(file);
    files_.insert(id);
    std::vector<fs::path> linked;
    std::error_code absent;
    if (fs::is_directory(id, absent)) add_manifests(id, linked);
    std::erase_if(linked, [&](const fs::path& one) { return lies_in(one, id); });
    files_.insert(linked.begin(), linked.end());
  }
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

std::vector<policy::Target> Focus::targets(const policy::Config& config,
                                           const Workspace& workspace) const {
  std::vector<InputError> not_ours;
  Listing listing = workspace.list(".", config.excluded, not_ours);
  std::vector<std::string> named;
  std::ranges::copy_if(listing.manifests, std::back_inserter(named),
                       [&](const std::string& file) { return covers(identity(file)); });
  std::vector<policy::Target> found;
  for (const std::vector<std::string>& files : without_namesakes(named, config)) {
    found.push_back({.name = found.empty() ? "" : files.front(),
                     .paths = nearest_last(listing.manifests, files),
                     .is_guessed = true,
                     .answers_for = files});
  }

  return found;
}

std::vector<std::string> Focus::narrow(std::vector<policy::Target>& targets) const {
  std::vector<fs::path> inputs;
  std::erase_if(targets, [&](const policy::Target& target) {
    const std::vector<fs::path> own = inputs_of(target);
    if (!touches(own)) return true;
    append(inputs, own);
    return false;
  });
  const Focus read({inputs.begin(), inputs.end()});
  std::vector<std::string> outside;
  for (const fs::path& file : files_) {
    std::error_code absent;
    if (!fs::exists(file, absent) || !read.touches({file}))
      outside.push_back(file.lexically_proximate(identity(".")));
  }
  return outside;
}

bool Focus::has_deleted_in(const fs::path& folder) const {
  return std::ranges::any_of(files_, [&](const fs::path& file) {
    std::error_code absent;
    return lies_in(file, folder) && !fs::exists(file, absent);
  });
}

}  // namespace schedlint::project
