/// engine_bench SNAPSHOT WORKLOADS: times the engine alone, and prints one JSON object.

#include <chrono>
#include <cstdio>
#include <map>

#include "engine/engine.h"
#include "model/text.h"
#include "predict/prediction.h"
#include "read/files.h"
#include "read/limits.h"
#include "read/manifests.h"
#include "read/snapshot.h"
#include "schedule/scheduler.h"

namespace schedlint {
namespace {

template <typename Work>
double seconds_for(const Work& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

/// As kube-scheduler is timed: one pod of each Deployment, once. A shape is the start of its name.
std::vector<std::string> mean_by_shape(const Cluster& cluster, const Deploy& deploy) {
  constexpr size_t kMostPods = 200;
  const ClusterSettings none;
  const predict::AppliedState state(cluster, deploy, none);
  ClusterOverlay overlay = state.start();
  std::map<std::string, std::pair<double, int>> totals;
  for (size_t at = 0; at < std::min(deploy.manifests.size(), kMostPods); ++at) {
    const Manifest& manifest = deploy.manifests[at];
    const PodPtr pod = predict::initial_outcome(state, manifest, 0).sample.pod;
    auto& [seconds, count] = totals[std::string(split(manifest.meta().name, "-").front())];
    seconds += seconds_for([&, &its = pod] {
      schedule::NodeSearch every_node{.enough = kUnlimited};
      overlay.place(its, schedule::choose_node(overlay, *its, every_node).value().node);
    });
    ++count;
  }
  std::vector<std::string> entries;
  entries.reserve(totals.size());
  for (const auto& [shape, total] : totals)
    entries.push_back(fmt::format("{}: {}", json_string(shape), total.first / total.second));
  return entries;
}

int measure(const std::string& snapshot, const std::string& workloads) {
  std::vector<InputError> errors;
  Cluster cluster;
  Deploy deploy;
  const double reading = seconds_for([&] {
    if (const auto text = read::disk().load(snapshot, read::limits::kSnapshotBytes, errors)) {
      if (const auto error = read::read_snapshot(*text, cluster)) errors.push_back(*error);
    }
  });
  if (const auto text = read::disk().load(workloads, read::limits::kManifestBytes, errors))
    read::read_manifests(text, Symbol("default"), deploy, errors);
  if (!errors.empty())
    throw std::runtime_error(errors.front().file + ": " + errors.front().message);
  const std::vector<std::string> shapes = mean_by_shape(cluster, deploy);
  const double judging = seconds_for([&] { engine::assess(cluster, deploy, {}); });
  fmt::print("{{\"pod\": {{{}}}, \"reading\": {}, \"judging\": {}}}\n", join(shapes, ", "), reading,
             judging);
  return 0;
}

}  // namespace
}  // namespace schedlint

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: engine_bench SNAPSHOT WORKLOADS");
  return schedlint::measure(argv[1], argv[2]);
} catch (const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
  return 2;
}
