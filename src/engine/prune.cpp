#include "engine/prune.h"

#include <unordered_set>

#include "predict/plan.h"

namespace schedlint::engine {

std::vector<const Manifest*> deleted_objects(const Release& before, const Release& after) {
  std::vector<const Manifest*> deleted;
  if (after.incomplete) return deleted;
  std::unordered_set<std::string> seen;
  for (const Manifest& manifest : after.manifests) seen.insert(manifest.meta().id());
  for (const Manifest& manifest : before.manifests) {
    // Deleting a Node's or a Namespace's manifest seldom means to delete all that is in it.
    const Kind kind = manifest.meta().kind;
    if (kind != Kind::Node && kind != Kind::Namespace && seen.insert(manifest.meta().id()).second)
      deleted.push_back(&manifest);
  }
  return deleted;
}

Cluster pruned(const Cluster& cluster, const std::vector<const Manifest*>& deleted) {
  const Release nothing;
  const Assumptions none;
  const predict::Stage stage(cluster, nothing, none);
  Cluster left = cluster;
  for (const Manifest* manifest : deleted) {
    const Meta& meta = manifest->meta();
    left.erase(meta.kind, meta.ns, meta.name);
    if (manifest->as<Workload>() == nullptr) continue;
    const predict::Plan plan = predict::make_plan(stage, *manifest, predict::Reading::Likely);
    for (const auto* pods : {&plan.pods, &plan.ending}) {
      for (const predict::OwnPod& own : *pods) left.erase(Kind::Pod, meta.ns, own.pod->meta.name);
    }
  }
  return left;
}

}  // namespace schedlint::engine
