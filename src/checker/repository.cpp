#include "checker/repository.h"

#include "model/collections.h"
#include "model/text.h"
#include "project/git.h"
#include "project/layout.h"
#include "project/origins/rendered_object.h"
#include "project/other_tools.h"
#include "project/render/workspace.h"

namespace schedlint::checker {
namespace {

bool holds_policy(const project::Release& release) {
  return std::ranges::any_of(release.rendered.texts, [](const auto& text) {
    return project::names_a_policy_kind(text->text());
  });
}

/// Null if it is not in the text of a release, as with what a generator makes.
project::Document object_in(const project::Expansion& expansion, const project::Definition& need) {
  const project::Release* giver = expansion.find(need.release);
  const project::ObjectInText found =
      giver != nullptr ? project::find_rendered(giver->rendered.texts, need.object)
                       : project::ObjectInText();
  return found ? project::Document::copy_of(*found.value) : project::Document();
}

/// The changed values files that no release is given, such as those of an environment that the
/// settings omit.
std::vector<std::string> unused_values_files(const project::Focus& changed,
                                             const project::Discovery& discovery) {
  const project::Repository& repository = discovery.expansion->repository();
  std::vector<std::string> unused;
  for (const std::filesystem::path& file : changed.paths()) {
    const std::filesystem::path name = file.lexically_relative(repository.workspace->repository());
    const auto is_given = [&](const auto& release) {
      const auto input = release->rendered.inputs.find(file);
      return input != release->rendered.inputs.end() && input->second != project::Role::Carried;
    };
    if (has_text(name.native(), "values") && project::is_helmfile_part(name) &&
        changed.files().is_file(file) && !has_text(name.filename().native(), ".schema.") &&
        !contains(name, "ci") && !project::is_sample(name) &&
        !repository.config.excluded.covers(file) &&
        std::ranges::none_of(discovery.expansion->releases(), is_given))
      unused.push_back(project::shown_name(file));
  }
  return unused;
}

}  // namespace

DiscoveredRepository::DiscoveredRepository(const Request& request, const Settings& settings,
                                           Clusters& clusters, Base* base,
                                           const project::WorkspacePtr& workspace, bool renders_all)
    : request_(request),
      settings_(settings),
      changed_(settings.focus    ? &*settings.focus
               : base != nullptr ? &base->changed()
                                 : nullptr) {
  const auto server_of = [this, &clusters](const policy::ClusterEntry* cluster) {
    const std::vector<std::string> snapshots = snapshots_of(cluster);
    return clusters.server(snapshots, request_.live && snapshots.empty());
  };
  const auto progress = [&request](size_t done, size_t known) {
    request.progress(fmt::format("rendering: {} of {} releases", done, known));
  };
  project::Search search{
      .folder = settings.search.value(),
      .repository = {workspace, nullptr, settings.config, server_of, progress},
      .remotes = project::remotes_of(settings.files(), workspace->repository()),
      .ignored = project::ignored_by_git(settings.files(), workspace->repository()),
      .claimed = settings.own_files,
      .ns = request.live ? either(request.given.ns, context_namespace(request.cluster))
                         : request.given.ns,

      .limits = {.changed = renders_all ? nullptr : changed_}};
  discovery_ = project::discover(search);
  if (base == nullptr || !discovery_.expansion) return;
  // Today's settings still apply, so that both trees fall into the same clusters.
  search.repository.workspace = base->workspace;
  search.ignored.clear();
  search.keeps_plain = true;
  search.limits = {};
  for (const auto& release : discovery_.expansion->releases()) {
    if (release->rendered.is_skipped) search.limits.skipped.insert(release->key);
  }
  earlier_ = project::discover(std::move(search));
}

std::vector<std::string> DiscoveredRepository::snapshots_of(
    const policy::ClusterEntry* cluster) const {
  const bool is_given = request_.live || !request_.given.snapshots.empty();
  // One snapshot cannot stand for several clusters.
  const bool is_only = settings_.config.clusters.size() == 1 || request_.target_names.size() == 1;
  if (cluster != nullptr && !cluster->target.snapshots.empty() && !(is_given && is_only))
    return cluster->target.snapshots;
  return is_given ? request_.given.snapshots : settings_.config.unnamed.snapshots;
}

std::vector<DiscoveredRepository::Choice> DiscoveredRepository::choose_groups(
    std::vector<InputError>& errors) const {
  const std::vector<std::string>& wanted = request_.target_names;
  std::vector<std::string> names;
  std::vector<Choice> chosen;
  // The layout's `clusters/prod` also goes by `prod`.
  const auto is_meant = [](const std::string& given, const std::string& name) {
    return name == given || name.ends_with("clusters/" + given);
  };
  for (const project::ReleaseGroup& group : discovery_.groups) {
    append_unique(names, group.target.name);
    if (!wanted.empty() && std::ranges::none_of(wanted, [&](const std::string& one) {
          return is_meant(one, group.target.name);
        }))
      continue;
    // What a branch changes may be felt in a release that it does not touch.
    if (settings_.focus &&
        std::ranges::none_of(group.releases,
                             [&](const project::Release* release) { return concerns(*release); }))
      continue;
    Choice& choice = chosen.emplace_back(Choice{&group, group.target});
    // To name one cluster beside a snapshot is to map it.
    if (group.is_unmapped && wanted.size() != 1) continue;
    choice.target.snapshots =
        snapshots_of(group.releases.empty() ? nullptr : group.releases.front()->cluster);
    choice.is_live = request_.live && choice.target.snapshots.empty();
  }
  for (const std::string& name : settings_.targets_to_find) {
    if (std::ranges::none_of(names, [&](const std::string& one) { return is_meant(name, one); }))
      errors.push_back(unknown_target(name, names));
  }
  return chosen;
}

bool DiscoveredRepository::answers_for_gaps(const project::Release& release) const {
  if (!earlier_ || settings_.focus || release.rendered.gaps.empty()) return concerns(release);
  const project::Release* then =
      earlier_->expansion ? earlier_->expansion->find(release.key) : nullptr;
  if (then == nullptr || then->rendered.gaps.size() < release.rendered.gaps.size()) return true;
  if (!concerns(release)) return false;
  // A kustomization that gains a file reaches all that it defines, and changes none of it.
  std::vector<std::filesystem::path> own(release.rendered.folders.begin(),
                                         release.rendered.folders.end());
  for (const auto& [file, role] : release.rendered.inputs) own.push_back(file);
  return changed_->touches(own) ||
         std::ranges::any_of(release.needs, [&](const project::Definition& need) {
           const project::Document today = object_in(*discovery_.expansion, need);
           return !today || today != object_in(*earlier_->expansion, need);
         });
}

bool DiscoveredRepository::concerns(const project::Release& release) const {
  if (changed_ == nullptr || discovery_.expansion->is_reached(release, *changed_)) return true;
  // One that was not rendered has not got as far as reading all its files.
  return release.rendered.texts.empty() && !release.rendered.is_skipped &&
         changed_->touches({release.rendered.folders.begin(), release.rendered.folders.end()});
}

bool DiscoveredRepository::has_skipped() const {
  return discovery_.expansion &&
         std::ranges::any_of(discovery_.expansion->releases(),
                             [](const auto& release) { return release->rendered.is_skipped; });
}

bool DiscoveredRepository::may_reach_all() const {
  if (!earlier_ || settings_.focus) return false;
  const auto changes_policy = [&](const project::Discovery& tree) {
    return tree.expansion &&
           std::ranges::any_of(tree.expansion->releases(), [&](const auto& release) {
             const project::Release* today = discovery_.expansion->find(release->key);
             return (today == nullptr || concerns(*today)) && holds_policy(*release);
           });
  };
  return changes_policy(discovery_) || changes_policy(*earlier_) ||
         changed_->touches({settings_.side_files.begin(), settings_.side_files.end()});
}

void DiscoveredRepository::summarise(const std::vector<Choice>& chosen, Results& results) const {
  Coverage& coverage = results.coverage.emplace();
  for (const Choice& choice : chosen) {
    if (choice.group->is_unmapped && choice.target.snapshots.empty() && !choice.is_live)
      coverage.settings_to_add = discovery_.settings_to_add;
    for (const project::Release* release : choice.group->releases) {
      const project::Rendered& rendered = release->rendered;
      if (!release->why_off.empty() ||
          (release->is_root() && (release->children > 0 || release->tool == project::Tool::Files) &&
           release->deploy.manifests.empty() && rendered.gaps.empty()))
        continue;
      ++coverage.releases;
      coverage.skipped += rendered.is_skipped ? 1U : 0U;
      coverage.rendered += !rendered.is_skipped && rendered.gaps.empty() ? 1U : 0U;
    }
  }
  std::vector<std::string> idle = discovery_.not_deployed;
  if (settings_.focus)
    std::erase_if(idle, [&](const std::string& path) {
      return !changed_->touches(project::inputs_of(settings_.files(), {.paths = {path}}));
    });
  std::vector<NotChecked>& lines = results.assessment.not_checked;
  if (!idle.empty()) {
    lines.emplace_back(coverage.rendered + coverage.skipped < coverage.releases
                           ? "what no rendered release deploys: "
                           : "what nothing in the repository deploys: ",
                       idle, "; to judge one, list it under `roots` in `clusters`");
    lines.back().is_gap = settings_.focus.has_value();
  }
  if (const auto unused = changed_ != nullptr ? unused_values_files(*changed_, discovery_)
                                              : std::vector<std::string>();
      !unused.empty())
    lines.push_back(NotChecked("changed values files that no rendered release is given: ", unused,
                               "; if they are for another cluster, list that under `clusters`")
                        .as_gap());
  if (!discovery_.listing.linked_folders.empty() && !settings_.focus)
    lines.emplace_back("links to folders: ", discovery_.listing.linked_folders);
  std::vector<std::string> links = discovery_.listing.outside_links;
  std::erase_if(links, [&](const std::string& link) {
    return settings_.focus && !changed_->covers_name(link);
  });
  if (!links.empty()) lines.push_back(project::outside_links_gap(links));
  append(lines, project::other_tool_gaps(
                    *settings_.workspace,
                    filtered(discovery_.listing.other_tools, [&](const std::string& file) {
                      return changed_ == nullptr || changed_->covers_name(file);
                    })));
  if (!discovery_.idle_patterns.empty())
    lines.push_back(
        NotChecked("entries of `roots` that match nothing: ", discovery_.idle_patterns).as_gap());
  if (!settings_.focus) append(results.errors, discovery_.errors);
}

}  // namespace schedlint::checker
