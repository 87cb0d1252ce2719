#include <gmock/gmock.h>

#include <cstdlib>

#include "checker/checker.h"
#include "model/text.h"
#include "tests/support/memory_files.h"
#include "tests/support/support.h"

namespace schedlint::test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

/// A repository in memory. Stubs take the place of Helm and Kustomize, so these tests also run
/// under the sanitizers, where the tools are absent. Each stub prints its input unchanged.
class Discovering : public testing::Test {
 protected:
  Discovering() {
    const std::string start = "#!/bin/sh\nfor folder; do :; done\n";
    add_tool("kustomize", start + R"(for file in "$folder"/*.yaml; do
      case $file in */kustomization.yaml) ;; *) echo ---; /bin/cat "$file"; echo ;; esac; done)");
    add_tool("helm", start + R"(printf -- '---\n# Source: app/templates/web.yaml\n'
      /bin/cat "$folder"/templates/web.yaml)");
    setenv("PATH", fs::absolute("bin").c_str(), 1);
  }
  ~Discovering() override { setenv("PATH", old_path_.c_str(), 1); }

  void add_tool(const std::string& name, const std::string& script) const {
    folder.write("bin/" + name, script);
    fs::permissions("bin/" + name, fs::perms::owner_all);
  }

  void add_chart() {
    files.write("chart/Chart.yaml", "{apiVersion: v2, name: app, version: 1.0.0}");
    files.write("chart/templates/web.yaml", workload("Deployment", "", ""));
  }

  /// "title: workloads, gaps, why it is off"
  std::vector<std::string> releases() const {
    const checker::Request request{.no_cache = true, .discover = true};
    std::vector<std::string> lines;
    for (const ReleaseRow& row : checker::Checker(files, request).list_releases().rows)
      lines.push_back(row.title + ": " + join(row.workloads, " ") + join(row.gaps, " ") +
                      row.why_off);
    return lines;
  }

  ScratchFolder folder;
  MemoryFiles files;

 private:
  std::string old_path_ = std::getenv("PATH");
};

TEST_F(Discovering, FluxFollowsKustomizationsToHelmReleases) {
  add_chart();
  files.write("clusters/prod/apps.yaml", R"(
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system}
spec:
  path: apps
  sourceRef: {kind: GitRepository, name: flux-system}
  images: [{name: app, newTag: "2"}]
  postBuild: {substitute: {team: shop}})");
  const std::string release = R"(
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web, namespace: "${team}"}
spec:
  chart: {spec: {chart: chart, sourceRef: {kind: GitRepository, name: flux-system}}}
  valuesFrom: [{kind: ConfigMap, name: values}]
  values: {replicas: 2})";
  files.write("apps/web.yaml", release);
  files.write("apps/api.yaml", replaced(replaced(release, "name: web", "name: api"), "name: values",
                                        "name: values, valuesKey: other"));
  files.write("apps/values.yaml", object("v1", "ConfigMap", "name: values, namespace: shop",
                                         "data: {values.yaml: 'pool: a'}"));
  EXPECT_THAT(
      releases(),
      IsSupersetOf(
          {"HelmRelease `shop/web`: Deployment/shop/web",
           "HelmRelease `shop/api`: what does not render: ConfigMap values has no key other"}));
}

TEST_F(Discovering, AnApplicationSetCombinesItsGenerators) {
  files.write("apps/web/all.yaml", workload("Deployment", "", ""));
  files.write("sets.yaml", R"(
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: all, namespace: argocd}
spec:
  generators:
    - matrix:
        generators:
          - git: {repoURL: "https://git.example.invalid/deploy", directories: [{path: "apps/*"}]}
          - merge:
              mergeKeys: [stage]
              generators:
                - list: {elements: [{stage: dev, ns: a}, {stage: prod, ns: a}, {stage: old}]}
                - list: {elements: [{stage: prod, ns: b}]}
            selector: {matchExpressions: [{key: stage, operator: NotIn, values: [old]}]}
        template: {metadata: {name: "{{path.basename}}-{{stage}}"}, spec: {source: {path: ""}}}
  template:
    metadata: {name: unused}
    spec:
      source: {repoURL: "https://git.example.invalid/deploy", path: "{{path[0]}}/{{path[1]}}"}
      destination: {namespace: "{{ns}}"})");
  EXPECT_THAT(releases(), ElementsAre(HasSubstr("the manifests in"), "ApplicationSet `all`: ",
                                      "Application `web-dev`: Deployment/a/web",
                                      "Application `web-prod`: Deployment/b/web"));
}

TEST_F(Discovering, AHelmfileJoinsItsBasesAndInheritsFromTemplates) {
  add_chart();
  files.write("common.yaml", R"(
environments: {default: {values: [{extra: {enabled: false}}]}}
templates: {usual: {chart: ./chart, namespace: shop, values: [{a: 1}]}}
releases: [{name: extra, condition: extra.enabled, inherit: [{template: usual}]}])");
  files.write("helmfile.yaml", R"(
bases: [common.yaml]
releases:
  - {name: web, namespace: null, inherit: [{template: usual}]}
  - {name: lost, values: [gone.yaml], inherit: [{template: usual, except: [namespace]}]})");
  EXPECT_THAT(releases(),
              IsSupersetOf({"the release `shop/web`: Deployment/shop/web",
                            "the release `shop/extra`: its condition `extra.enabled` is off",
                            "the release `lost`: what reads a file that is not there: gone.yaml"}));
}

TEST_F(Discovering, EveryGitOpsTrialIsFollowedAsFarAsItsFirstTool) {
  fs::remove_all("bin");
  for (const fs::path& root : fs::directory_iterator(source_path("tests/trials/gitops"))) {
    files = MemoryFiles();
    for (const fs::path& file : fs::recursive_directory_iterator(root)) {
      if (fs::is_regular_file(file)) files.write(file.lexically_relative(root), read_file(file));
    }
    EXPECT_THAT(releases(),
                Contains(testing::AnyOf(HasSubstr("not on PATH"), HasSubstr("not at hand"),
                                        HasSubstr("Deployment/"))))
        << root;
  }
}

}  // namespace
}  // namespace schedlint::test
