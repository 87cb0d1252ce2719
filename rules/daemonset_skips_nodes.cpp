#include "predict/controllers/controller.h"
#include "rules/near_misses.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

void check_daemonset_skips_nodes(const Subject& subject, Report& report) {
  if (!subject.traits().one_per_node || !subject.is_placeable()) return;
  const NodeSet selected = predict::daemon_selected_nodes(subject.nodes(), subject.set().pod);
  const auto taints = untolerated(subject, subject.nodes(), subject.written(), selected);
  if (taints.empty()) return;
  NodeSet skipped;
  std::vector<Taint> to_add;
  std::optional<TolerationMiss> miss;
  for (const auto& [taint, nodes] : taints) {
    skipped |= nodes;
    to_add.push_back(taint);
    if (!miss) miss = near_toleration(subject, taint);
  }
  const bool gets_none = (selected - skipped).empty();
  Diagnostic finding = report.warn_or_note(
      gets_none || miss,
      gets_none ? "runs on no node: it does not tolerate the taints of those that it selects"
                : fmt::format("skips {} of the {} nodes that it selects", skipped.count(),
                              selected.count()));
  if (miss) {
    finding.at(miss->field, miss->how);
  } else {
    finding.at_key(customary::kPodSpec / "tolerations");
  }
  constexpr size_t kMostListed = 5;
  to_add.resize(std::min(to_add.size(), kMostListed));
  for (size_t at = 0; at < to_add.size(); ++at) {
    finding.note(fmt::format("{} keeps it off {}", quote(to_add[at].str()),
                             node_names(subject, taints[at].second)));
  }
  finding.help("to run there too, add:", toleration_snippet(to_add));
}

}  // namespace

extern const Rule kDaemonsetSkipsNodes{
    .id = "daemonset-skips-nodes",
    .level = Level::Note,
    .summary = "A DaemonSet selects nodes whose taints it does not tolerate.",
    .why =
        "It makes no pod for them and reports itself healthy. The finding is a warning if the "
        "DaemonSet gets no node at all, or if one of its tolerations nearly matches the taint.",
    .fix = "Add the tolerations that the finding prints, or narrow its node selector.",
    .limits = "It ignores temporary taints, such as that of a cordon.",
    .check = check_daemonset_skips_nodes,
};

}  // namespace schedlint::rules
