#include "cli/discover.h"

#include "checker/repository.h"
#include "model/text.h"
#include "project/origins/origins.h"
#include "report/releases.h"

namespace schedlint::cli {
namespace {

using project::Release;

std::string why_deployed(const project::Expansion& expansion, const Release& release) {
  if (!release.is_root())
    return expansion.find(release.needs.front().release)->title + " defines it";
  if (!release.root->bootstrap.empty()) return "it deploys itself";
  return release.root->cluster != nullptr ? "the settings list it" : "nothing else deploys it";
}

report::ReleaseRow row_for(const project::Expansion& expansion, const Release& release,
                           const std::string& cluster) {
  report::ReleaseRow row{.title = release.title,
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

Outcome list_releases(const LintArguments& arguments, const Styles& styles) {
  std::vector<InputError> errors;
  checker::Settings settings = read_settings(arguments, errors);
  checker::Clusters clusters(arguments);
  const checker::DiscoveredRepository repository(arguments, settings, clusters, nullptr, {}, true);
  const project::Discovery& found = repository.discovery();
  report::ReleaseList list{.not_deployed = found.not_deployed,
                           .settings_to_add = found.settings_to_add};
  if (!repository)
    list.rows = {{.title = "the manifests in " + quote(project::shown_name(found.folder)),
                  .file = project::shown_name(found.folder),
                  .why = "there is no chart, kustomization or deploy tool"}};
  std::vector<const Release*> releases;
  std::map<const Release*, std::string> cluster_of;
  for (const checker::DiscoveredRepository::Choice& choice : repository.choose_groups(errors)) {
    for (const Release* release : choice.group->releases) cluster_of[release] = choice.target.name;
    append(releases, choice.group->releases);
  }
  // A key starts with that of the release that defines it, so this gives the order of a tree.
  std::ranges::sort(releases, {}, &Release::key);
  for (const Release* release : releases)
    list.rows.push_back(row_for(*found.expansion, *release, cluster_of[release]));
  Outcome outcome{arguments.outputs.front().format == "json"
                      ? report::render_releases_json(list)
                      : report::render_releases(list, styles.out)};
  for (const InputError& error : errors)
    outcome.err += report::render_input_error(error, styles.err);
  if (!errors.empty()) outcome.status = kBadUsageOrInput;
  return outcome;
}

}  // namespace schedlint::cli
