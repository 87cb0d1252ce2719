#pragma once

#include "engine/engine.h"
#include "model/node_change.h"

namespace schedlint::engine {

using Judge = std::function<Assessment(const Cluster&, const Assumptions&)>;

/// Judges the cluster before and after a change to its nodes, and keeps what gets worse: in what
/// `judge` says, and for the running workloads that it does not speak of.
Assessment what_if(const Cluster& cluster, const Assumptions& assumptions, const NodeChange& change,
                   const Options& options, const Judge& judge);

/// Tries the loss of each domain of a topology key in turn. An empty `ns` means all.
Assessment survive(const Cluster& cluster, const Symbol& ns, const Assumptions& assumptions,
                   const Symbol& key, const Options& options);

}  // namespace schedlint::engine
