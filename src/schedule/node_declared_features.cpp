// Mirrors pkg/scheduler/framework/plugins/nodedeclaredfeatures.

#include "schedule/plugins.h"
#include "schedule/predicates.h"

namespace schedlint::schedule {
namespace {

Prepared prepare_node_declared_features(const ClusterOverlay& overlay, const Pod& pod) {
  if (!pod.spec->restarts_all_containers || !overlay.has(Feature::NodeDeclaredFeatures)) return {};
  return {std::make_unique<FixedFilter>(nodes_declaring_features(overlay, *pod.spec),
                                        "node(s) didn't match Pod's required features")};
}

}  // namespace

NodeSet nodes_declaring_features(const ClusterOverlay& overlay, const PodSpec& spec) {
  const NodeIndex& nodes = overlay.nodes();
  if (!spec.restarts_all_containers || !overlay.has(Feature::NodeDeclaredFeatures))
    return nodes.all();
  // A node that is yet to come has a current kubelet.
  return nodes.all().where([&](NodeId node) {
    return !overlay.base().nodes().find(nodes.name(node)) ||
           contains(nodes[node].declared_features, kRestartAllContainers);
  });
}

const Plugin kNodeDeclaredFeatures{.prepare = prepare_node_declared_features,
                                   .explain = always<cause::MissingNodeFeature>,
                                   .blame_rank = 15};

}  // namespace schedlint::schedule
