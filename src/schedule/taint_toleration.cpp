// Mirrors pkg/scheduler/framework/plugins/tainttoleration/taint_toleration.go.

#include "model/text.h"
#include "schedule/plugins.h"
#include "schedule/predicates.h"
#include "schedule/score.h"

namespace schedlint::schedule {

namespace {

Prepared prepare_taint_toleration(const ClusterOverlay& overlay, const Pod& pod) {
  const auto reason = [&overlay, &pod](NodeId node) -> std::string {
    if (overlay.has(Feature::TaintMessageHidesTaint)) return "node(s) had untolerated taint(s)";
    const Taint& first =
        *std::ranges::find_if(overlay.nodes()[node].taints, [&](const Taint& taint) {
          return taint.blocks_scheduling() && !tolerates(pod.spec->tolerations, taint);
        });
    return fmt::format("node(s) had untolerated taint {{{}: {}}}", first.key, first.value);
  };
  const NodeIndex& nodes = overlay.nodes();
  return {std::make_unique<FixedFilter>(nodes.all() - repelling_nodes(nodes, *pod.spec), reason)};
}

}  // namespace

NodeSet repelling_nodes(const NodeIndex& nodes, const PodSpec& spec,
                        const std::function<bool(const Taint&)>& counts) {
  NodeSet repelling;
  for (const auto& [taint, tainted] : nodes.taints()) {
    if (taint.blocks_scheduling() && !tolerates(spec.tolerations, taint) &&
        (!counts || counts(taint))) {
      repelling |= tainted;
    }
  }
  return repelling;
}

Scores score_taint_toleration(const ClusterOverlay& overlay, const Pod& pod,
                              const Feasible& feasible) {
  const std::vector<NodeId>& nodes = feasible.ids;
  Scores scores;
  for (const auto& [taint, tainted] : overlay.nodes().taints()) {
    if (!taint.blocks_scheduling() && !tolerates(pod.spec->tolerations, taint)) {
      scores.resize(nodes.size());
      add_where(scores, nodes, tainted, 1);
    }
  }
  if (scores.empty()) return Scores(nodes.size(), kBestScore);
  scale_to_best(scores);
  for (int64_t& score : scores) score = kBestScore - score;
  return scores;
}

const Plugin kTaintToleration{
    .prepare = prepare_taint_toleration,
    // Lasting taints are blamed apart, so those that are left go by themselves.
    .explain = always<cause::NoRoom>,
    .blame_rank = 70};

}  // namespace schedlint::schedule
