#include "engine/changes/prune.h"

#include <unordered_set>

#include "predict/apply/applied_pod_set.h"

namespace schedlint::engine {

void keep_deleted(std::vector<const Manifest*>& earlier, const Deploy& deploy) {
  std::unordered_set<ObjectId> seen;
  for (const Manifest& manifest : deploy.manifests) seen.insert(manifest.meta().id());
  std::erase_if(earlier, [&](const Manifest* manifest) {
    // Deleting a Namespace's manifest seldom means to delete all that is in it.
    return deploy.incomplete || manifest->meta().kind == Kind::Namespace ||
           !seen.insert(manifest->meta().id()).second;
  });
}

void keep_prunable(std::vector<const Manifest*>& deleted, const Cluster& cluster) {
  std::erase_if(deleted, [&](const Manifest* manifest) {
    const Meta& meta = manifest->meta();
    const Object* live = cluster.objects().find(meta.kind, meta.ns.view(), meta.name);
    return meta.is_kept || !manifest->deploy.hook.empty() ||
           (live != nullptr && meta_of(*live).is_kept);
  });
}

std::vector<Manifest> live_forms(const Cluster& cluster,
                                 const std::vector<const Manifest*>& deleted) {
  std::vector<Manifest> forms;
  for (const Manifest* manifest : deleted) {
    const Meta& meta = manifest->meta();
    const auto node =
        meta.kind == Kind::Node ? cluster.nodes().find(Symbol(meta.name)) : std::nullopt;
    const Object* live = cluster.objects().find(meta.kind, meta.ns.view(), meta.name);
    if (node || live != nullptr)
      forms.push_back({.object = node ? share(cluster.nodes()[*node]) : share(*live),
                       .source = manifest->source});
  }
  return forms;
}

Cluster pruned(const Cluster& cluster, const std::vector<const Manifest*>& deleted) {
  const Deploy nothing;
  const ClusterSettings none;
  const predict::AppliedState state(cluster, nothing, none);
  Cluster left = cluster;
  for (const Manifest* manifest : deleted) {
    const Meta& meta = manifest->meta();
    // A Node may outlive its manifest, so its absence must prove nothing.
    if (meta.kind != Kind::Node) left.erase(meta.kind, meta.ns, meta.name);
    for (size_t index = 0; index < manifest->pod_sets().size(); ++index) {
      const predict::AppliedPodSet applied = predict::apply_pod_set(state, *manifest, index);
      for (const auto* pods : {&applied.pods, &applied.ending}) {
        for (const predict::OwnPod& own : *pods) left.erase(Kind::Pod, meta.ns, own.pod->meta.name);
      }
    }
  }
  return left;
}

}  // namespace schedlint::engine
