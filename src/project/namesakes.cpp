#include "project/namesakes.h"

#include <filesystem>
#include <map>
#include <set>

#include "model/collections.h"
#include "project/sources.h"

namespace schedlint::project {
namespace {

namespace fs = std::filesystem;

struct Pile {
  Files files;
  std::set<ObjectId> ids;
};

Pile pile_of(const std::string& file, const policy::Config& config, const WorkspacePtr& workspace) {
  Pile pile{{file}};
  const Sources sources = read_sources({.paths = {file}}, {config, workspace});
  for (const Manifest& manifest : sources.deploy.manifests) {
    // Many releases repeat their Namespace, and each turn reads the whole repository.
    if (manifest.meta().kind != Kind::Namespace) pile.ids.insert(manifest.meta().id());
  }
  return pile;
}

void deal(Pile pile, std::vector<Pile>& piles) {
  const auto free = std::ranges::find_if(piles, [&](const Pile& other) {
    return std::ranges::none_of(pile.ids, [&](const auto& id) { return other.ids.contains(id); });
  });
  Pile& chosen = free != piles.end() ? *free : piles.emplace_back();
  append(chosen.files, pile.files);
  chosen.ids.merge(pile.ids);
}

}  // namespace

std::vector<Files> without_namesakes(const Files& files, const policy::Config& config,
                                     const WorkspacePtr& workspace) {
  std::map<fs::path, std::vector<Pile>> by_folder;
  for (const std::string& file : files)
    deal(pile_of(file, config, workspace), by_folder[fs::path(file).parent_path()]);
  std::vector<Pile> piles;
  for (auto& [folder, its_piles] : by_folder) {
    for (Pile& pile : its_piles) deal(std::move(pile), piles);
  }
  std::vector<Files> groups;
  groups.reserve(piles.size());
  for (Pile& pile : piles) groups.push_back(std::move(pile.files));
  return groups;
}

Files nearest_last(Files all, const Files& chosen) {
  const std::set<fs::path> exact(chosen.begin(), chosen.end());
  std::set<fs::path> above;
  for (const fs::path& file : exact) {
    for (fs::path folder = file.parent_path(); folder.has_relative_path();
         folder = folder.parent_path())
      above.insert(folder);
  }
  std::map<std::string, int64_t> nearness;
  for (const std::string& file : all) {
    fs::path shared = file;
    while (shared.has_relative_path() && !above.contains(shared)) shared = shared.parent_path();
    nearness[file] =
        exact.contains(file) ? kUnlimited : std::distance(shared.begin(), shared.end());
  }
  std::ranges::stable_sort(all, {}, [&](const std::string& file) { return nearness.at(file); });
  return all;
}

}  // namespace schedlint::project
