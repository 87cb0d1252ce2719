#include "schedule/filter.h"
#include "schedule/predicates.h"
#include "schedule/score.h"

namespace schedlint::schedule {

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

Prepared prepare_taint_toleration(const Trial& trial, const Pod& pod) {
  const NodeIndex& nodes = trial.nodes();
  return {std::make_unique<FixedFilter>(nodes.all() - repelling_nodes(nodes, *pod.spec),
                                        "node(s) had untolerated taint(s)")};
}

Scores score_taint_toleration(const Trial& trial, const Pod& pod,
                              const std::vector<NodeId>& nodes) {
  Scores scores(nodes.size());
  for (const auto& [taint, tainted] : trial.nodes().taints()) {
    if (!taint.blocks_scheduling() && !tolerates(pod.spec->tolerations, taint)) {
      add_where(scores, nodes, tainted, 1);
    }
  }
  scale_to_best(scores);
  for (int64_t& score : scores) score = kBestScore - score;
  return scores;
}

}  // namespace schedlint::schedule
