#pragma once

#include "engine/engine.h"

/// What is, before what might be: the cluster's own word on its workloads and nodes, laid over an
/// assessment of them. A what-if has none of this, since its cluster is made up.
namespace schedlint::engine {

/// For the workloads of the assessment. One that lacks pods gets a finding, and loses a verdict
/// that says all is well.
void add_health_of_workloads(const Cluster& cluster, const Options& options,
                             Assessment& assessment);

/// The same, and for dead nodes and the pods whose controller the snapshot does not show, of which
/// an audit judges only samples. An empty `ns` means all.
void add_health_of_audit(const Cluster& cluster, const Symbol& ns, const Options& options,
                         Assessment& assessment);

/// With a namespace, only for the nodes that have its pods.
void add_dead_nodes(const Cluster& cluster, const NodeSet& nodes, const Symbol& ns,
                    const Options& options, Assessment& assessment);

/// Completes "the pod …", for one that has a node or has ended.
std::string state_of_bound_pod(const Cluster& cluster, const Pod& pod);

}  // namespace schedlint::engine
