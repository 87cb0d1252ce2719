#include <gmock/gmock.h>

#include <random>

#include "engine/engine.h"
#include "model/text.h"
#include "project/deployers/release_manifests.h"
#include "project/render/stand_ins.h"
#include "read/snapshot.h"
#include "read/syntax/documents.h"
#include "tests/support/support.h"

namespace schedlint::test {
namespace {

/// As a Flux Kustomization's output.
size_t errors_in_rendered(const Cluster& cluster, const std::string& text) {
  project::Release release{.tool = project::Tool::FluxKustomization,
                           .root = std::make_shared<project::Root>()};
  release.rendered.texts = {std::make_shared<const read::SourceText>("built", text, true)};
  project::read_release_manifests(read::disk(), release, {});
  return static_cast<size_t>(std::ranges::count_if(
      engine::assess(cluster, release.deploy, {}).findings, &Finding::is_error));
}

void add_plain_scalars(const read::Value& value, std::vector<std::pair<size_t, size_t>>& places) {
  // A deploy tool's own annotations, and an object's type, are never taken from a secret.
  if (value.key == "annotations" || value.key == "apiVersion" || value.key == "kind") return;
  if (value.is_scalar() && value.width > 0 && !value.shared)
    places.emplace_back(value.offset, value.width);
  for (const read::Value& child : value.children()) add_plain_scalars(child, places);
}

TEST(UnknownValues, ReplacingAValueWithAnUnknownOneNeverMakesAnError) {
  std::mt19937 dice(25);
  std::set<std::filesystem::path> cases;
  for (const auto& entry :
       std::filesystem::directory_iterator(source_path("tests/recordings/cases")))
    cases.insert(entry);
  size_t errors_taken_away = 0;
  for (const std::filesystem::path& folder : cases) {
    Cluster cluster;
    ASSERT_FALSE(read::read_snapshot({"cluster", read_file(folder / "snapshot.json")}, cluster));
    const std::string text = read_file(folder / "manifests.yaml");
    std::vector<std::pair<size_t, size_t>> places;
    read::read_documents(
        text, {.document = [&](const auto& tree) { add_plain_scalars(tree->root, places); },
               .error = [](const read::SyntaxError&) {}});
    std::ranges::shuffle(places, dice);
    places.resize(std::min<size_t>(places.size(), 6));
    const size_t known = errors_in_rendered(cluster, text);
    for (const auto& [offset, width] : places) {
      const std::string changed =
          std::string(text).replace(offset, width, project::stand_in_for("a"));
      const size_t unknown = errors_in_rendered(cluster, changed);
      EXPECT_LE(unknown, known) << folder << '\n' << changed;
      errors_taken_away += unknown < known ? 1 : 0;
    }
  }
  EXPECT_GT(errors_taken_away, 0U);
}

/// The deploy's other objects, beside one Deployment on a cluster of one node.
struct UnsureObject {
  std::string workload;
  std::string object;  ///< `VALUE` stands for the value.
  std::string failing_value;
};

TEST(UnknownValues, InAnotherObjectExcuseOnlyTheFailuresThatItBearsOn) {
  Cluster cluster;
  ASSERT_FALSE(read::read_snapshot({"cluster", header() + node("a")}, cluster));
  const std::string apart =
      workload("Deployment", "replicas: 2", apart_by("kubernetes.io/hostname"));
  const std::string nowhere = workload("Deployment", "", "nodeSelector: {team: a}");
  const std::string quota =
      "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: VALUE}}}";
  const auto errors = [&](const UnsureObject& one, const std::string& value) {
    return errors_in_rendered(cluster,
                              replaced(one.object, "VALUE", value) + "\n---\n" + one.workload);
  };
  for (const UnsureObject& one : std::vector<UnsureObject>{
           {workload("Deployment", "replicas: 2", ""), quota, "1"},
           {nowhere, "{apiVersion: v1, kind: Node, metadata: {name: a, labels: {team: VALUE}}}",
            "b"},
           {apart,
            "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: h}, "
            "spec: "
            "{minReplicas: VALUE, maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: "
            "Deployment, name: web}}}",
            "2"}}) {
    EXPECT_EQ(errors(one, one.failing_value), 1U) << one.object;
    EXPECT_EQ(errors(one, project::stand_in_for("a")), 0U) << one.object;
  }
  EXPECT_EQ(errors({nowhere, quota}, project::stand_in_for("a")), 1U);
}

}  // namespace
}  // namespace schedlint::test
