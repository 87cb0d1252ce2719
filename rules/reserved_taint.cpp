#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_tolerations_of(const ObjectSubject& subject, const PodSet& set, Report& report) {
  const auto written = [&](const char* key) {
    return set.shape->written_at(customary::kPodSpec / key);
  };
  const std::vector<Toleration>& tolerations = set.pod.spec.tolerations;
  const NodeIndex& nodes = subject.state().start().nodes();
  const std::optional<NodeId> node = nodes.find(set.pod.node_name);
  for (const auto* guardrail : guardrails_for<require::NoToleration>(
           subject.state().settings().requirements, subject.manifest.meta())) {
    const require::NoToleration& reserved = *guardrail;
    const auto covers = [&](const Symbol& value) {
      return !reserved.value || matches_pattern(reserved.value->view(), value.view());
    };
    const auto is_reserved = [&](const Taint& taint) {
      return taint.key == reserved.key && covers(taint.value);
    };
    const auto found = std::ranges::find_if(tolerations, [&](const Toleration& one) {
      return one.tolerates(
          {reserved.key, covers(one.value) ? one.value : *reserved.value, one.effect});
    });
    const std::string name =
        reserved.key.str() + (reserved.value ? "=" + reserved.value->str() : "");
    const std::string fault = quote(name) + ", which is reserved to other namespaces";
    if (found != tolerations.end()) {
      report.forbid("tolerates " + fault)
          .at(written("tolerations") / static_cast<size_t>(found - tolerations.begin()) /
              (found->key.empty() ? "operator" : "key"))
          .help(found->key.empty() ? "name the `key` of each taint that it needs to tolerate"
                                   : "remove the toleration");
    } else if (node && std::ranges::any_of(nodes[*node].taints, is_reserved)) {
      report.forbid("names a node with the taint " + fault)
          .at(written("nodeName"))
          .help("remove `nodeName`");
    }
  }
}

void check_reserved_taint(const ObjectSubject& subject, Report& report) {
  for (const PodSet& set : subject.manifest.pod_sets()) check_tolerations_of(subject, set, report);
}

}  // namespace

extern const Rule kReservedTaint{
    .id = "reserved-taint",
    .level = Level::Error,
    .needs = Needs::Nothing,
    .traits = {.guards = RuleTraits::Guards::Taints},
    .summary =
        "The pod tolerates a taint that the policy reserves for other namespaces, or bypasses it "
        "with `nodeName`.",
    .why =
        "Nodes that are set aside for one team are open to any pod that tolerates their taint. A "
        "toleration with no key tolerates it too.",
    .fix = "Remove the toleration, or add the namespace under `reservedTaints`.",
    .limits = "It cannot be waived. The check of `nodeName` needs a snapshot.",
    .check_object = check_reserved_taint,
};

}  // namespace schedlint::rules
