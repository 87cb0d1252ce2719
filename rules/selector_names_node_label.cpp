#include "model/text.h"
#include "model/well_known.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

void check_selector_names_node_label(const Subject& subject, Report& report) {
  if (!subject.state().has(Feature::PodTopologyLabels) || !subject.is_placeable()) return;
  for (const Requirement& one : subject.set().selector.requirements) {
    if (one.key != known::kZone && one.key != known::kRegion) continue;
    const NodeSet others =
        (subject.admitting_nodes() & subject.nodes().topology(one.key).labelled()) -
        subject.nodes().matching(one);
    if (others.empty()) continue;
    report
        .warn(
            fmt::format("selects its pods by {}, which Kubernetes copies to them from their nodes",
                        quote(one.key)))
        .at({"spec", "selector"})
        .note(fmt::format("on {} a pod stops matching, so the controller makes another, and so on",
                          node_names(subject, others)))
        .help("select by a label of your own, or keep the pods to the nodes that match");
  }
}

}  // namespace

extern const Rule kSelectorNamesNodeLabel{
    .id = "selector-names-node-label",
    .level = Level::Warning,
    .summary = "A workload selects its own pods by zone or region, and they can land in another.",
    .why =
        "From Kubernetes 1.35 a pod gets its node's zone and region as labels. If the pod then no "
        "longer matches the selector, its controller releases it and creates another, until the "
        "nodes are full.",
    .fix = "Use a label of your own in the selector, or add a `nodeSelector` for that zone.",
    .check = check_selector_names_node_label,
};

}  // namespace schedlint::rules
