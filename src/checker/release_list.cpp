#include "checker/checker.h"
#include "model/text.h"
#include "project/origins/origins.h"

namespace schedlint::checker {
namespace {

using project::Release;

std::string why_deployed(const project::Expansion& expansion, const Release& release) {
  if (!release.is_root())
    return expansion.find(release.needs.front().release)->title + " defines it";
  if (!release.root->bootstrap.empty()) return "it deploys itself";
  return release.root->cluster != nullptr ? "the settings list it" : "nothing else deploys it";
}

ReleaseRow row_for(const project::Expansion& expansion, const Release& release,
                   const std::string& cluster) {
  ReleaseRow row{.title = release.title,
                 .cluster = cluster,
                 .why = why_deployed(expansion, release),
                 .why_off = release.why_off};
  for (const Release* above = &release; !above->is_root();
       above = expansion.find(above->needs.front().release))
    ++row.depth;
  const std::optional<Origin> definition = project::definition_of(expansion, release);
  row.file = definition ? definition->file : release.root->name;
  row.line = definition ? definition->span.line : 0;
  for (const Manifest& manifest : release.deploy.manifests) {
    if (!manifest.pod_sets().empty()) row.workloads.push_back(manifest.meta().id().str());
  }
  for (const project::Gap& gap : release.rendered.gaps)
    row.gaps.push_back(
        join({std::string(gap.cause.what), gap.detail}, gap.detail.empty() ? "" : ": "));
  return row;
}

}  // namespace

ReleaseList Checker::list_releases() {
  const DiscoveredRepository repository(request_, settings_, clusters_, nullptr,
                                        settings_.workspace, true);
  const project::Discovery& found = repository.discovery();
  ReleaseList list{.not_deployed = found.not_deployed,
                   .settings_to_add = found.settings_to_add,
                   .errors = errors_};
  if (!repository)
    list.rows = {{.title = "the manifests in " + quote(project::shown_name(found.folder)),
                  .file = project::shown_name(found.folder),
                  .why = "there is no chart, kustomization or deploy tool"}};
  std::vector<const Release*> releases;
  std::map<const Release*, std::string> cluster_of;
  for (const DiscoveredRepository::Choice& choice : repository.choose_groups(list.errors)) {
    for (const Release* release : choice.group->releases) cluster_of[release] = choice.target.name;
    append(releases, choice.group->releases);
  }
  // A key starts with that of the release that defines it, so this gives the order of a tree.
  std::ranges::sort(releases, {}, &Release::key);
  for (const Release* release : releases)
    list.rows.push_back(row_for(*found.expansion, *release, cluster_of[release]));
  return list;
}

}  // namespace schedlint::checker
