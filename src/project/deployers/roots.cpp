#include "project/deployers/job.h"
#include "project/render/helm.h"
#include "project/render/kustomize.h"

namespace schedlint::project {

void render_root_files(Job& job) {
  for (const std::string& file : job.release.root->files) {
    try {
      job.texts().push_back(job.renderer.read_text(file, Role::Defines));
    } catch (const Gap& gap) {
      job.release.rendered.gaps.push_back(gap);
    }
  }
}

void render_root_kustomization(Job& job) {
  job.texts() = {build_kustomization(job.renderer, job.release.root->path)};
}

void render_root_chart(Job& job) {
  const Root& root = *job.release.root;
  HelmInstall install{.chart = root.path, .release = root.chart.release, .ns = root.ns};
  for (const std::string& file : root.chart.values)
    install.values.push_back(job.renderer.read(file));
  for (const std::string& setting : root.chart.set) install.options.push_back("--set=" + setting);
  if (root.chart.is_upgrade) install.options.emplace_back("--is-upgrade");
  job.texts() = render_chart(job.renderer, install);
}

}  // namespace schedlint::project
