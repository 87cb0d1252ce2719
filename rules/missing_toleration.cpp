#include <span>

#include "model/well_known.h"
#include "predict/pools/pool_nodes.h"
#include "rules/fields.h"
#include "rules/near_misses.h"
#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"
#include "vendors/vendors.h"

namespace schedlint::rules {
namespace {

/// kubeadm's, RKE's, and the one of AKS's system pools.
constexpr auto kSystemKeys = std::to_array<std::string_view>(
    {"node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master",
     "node-role.kubernetes.io/controlplane", "node-role.kubernetes.io/etcd", "CriticalAddonsOnly",
     "kubernetes.azure.com/mode"});

/// Whether the taint keeps workloads off nodes that are the cluster's own, or are not in service.
bool is_far_fetched(const Taint& taint, const PodSpec& spec) {
  if (vendors::transient_taint(taint.key) || taint.key == known::kUnschedulable) return true;
  const auto is_of_system = [](const Symbol& key) { return contains(kSystemKeys, key.view()); };
  return is_of_system(taint.key) &&
         std::ranges::none_of(predict::node_alternatives(spec), [&](const auto& conditions) {
           return std::ranges::any_of(conditions, [&](const Requirement& one) {
             return is_of_system(one.key) && (one.op == Operator::In || one.op == Operator::Exists);
           });
         });
}

/// Without the nodes that nobody would want the pod on.
std::vector<std::pair<Taint, NodeSet>> worth_tolerating(
    std::vector<std::pair<Taint, NodeSet>> taints, const PodSpec& spec) {
  NodeSet unwanted;
  for (const auto& [taint, nodes] : taints) {
    if (is_far_fetched(taint, spec)) unwanted |= nodes;
  }
  for (auto& [taint, nodes] : taints) nodes -= unwanted;
  std::erase_if(taints, [](const auto& one) { return one.second.empty(); });
  return taints;
}

/// One for each set of taints that a node has. Sets of one size are equally good.
std::vector<Remedy> add_tolerations(const Subject& subject,
                                    const std::vector<std::pair<Taint, NodeSet>>& taints) {
  constexpr size_t kMostTried = 6;
  const FieldPath list = customary::kPodSpec / "tolerations";
  std::vector<Remedy> remedies;
  for (const auto& [first, hosts] : std::span(taints).first(std::min(taints.size(), kMostTried))) {
    Remedy remedy;
    std::vector<std::string> names;
    for (const auto& [taint, nodes] : taints) {
      if (!nodes.contains(*hosts.begin())) continue;
      const std::string match = taint.value.empty()
                                    ? R"("operator": "Exists")"
                                    : R"("value": )" + json_string(taint.value.view());
      remedy.changes.push_back(
          Change::set(list / (subject.written().tolerations.size() + names.size()),
                      fmt::format(R"({{"key": {}, {}, "effect": "{}"}})",
                                  json_string(taint.key.view()), match, name_of(taint.effect))));
      names.push_back(quote(taint.str()));
    }
    remedy.title = "tolerate " + join(names, " and ");
    remedies.push_back(std::move(remedy));
  }
  const auto size = [](const Remedy& one) { return one.changes.size(); };
  std::ranges::stable_sort(remedies, {}, size);
  for (size_t at = 1; at < remedies.size(); ++at)
    remedies[at].ties_with_previous = size(remedies[at]) == size(remedies[at - 1]);
  return remedies;
}

void check_missing_toleration(const Subject& subject, Report& report) {
  const Failure* failure = subject.failing<cause::UntoleratedTaint>();
  // A DaemonSet that wants no node for its taints belongs to `daemonset-skips-nodes`.
  if (failure == nullptr || (subject.traits().one_per_node && subject.impact == Impact::Idle))
    return;
  const PodSpec& spec = *failure->pod->spec;
  auto taints = untolerated(subject, failure->cluster->nodes(), spec, failure->obstacle.nodes);
  std::ranges::stable_partition(
      taints, [&](const auto& one) { return near_toleration(subject, one.first).has_value(); });

  Diagnostic finding = report.fail(
      subject, taints.size() == 1
                   ? "it does not tolerate " + quote(taints.front().first.str())
                   : "every node that it selects has a taint that it does not tolerate");
  if (const auto miss = near_toleration(subject, taints.front().first)) {
    finding.at(miss->field, miss->how).remedy(miss->remedy);
  } else if (const auto selector = selector_conditions(subject, spec); !selector.empty()) {
    finding.at(selector.front().path, "selects only tainted nodes");
  } else if (spec.node_terms) {
    finding.at(node_term_path(0), "selects only tainted nodes");
  } else {
    finding.at_key(
        customary::kPodSpec / (failure->pod->node_name.empty() ? "tolerations" : "nodeName"),
        "no toleration for it");
  }
  constexpr size_t kMostListed = 5;
  for (const auto& [taint, nodes] : std::span(taints).first(std::min(taints.size(), kMostListed))) {
    if (real(subject, nodes).empty()) continue;
    finding.note(fmt::format("{} is on {}: {}", quote(taint.str()),
                             count_of(real(subject, nodes).count(), "node"),
                             node_names(subject, nodes)));
  }
  // A DaemonSet may well belong on every node.
  if (!subject.traits().one_per_node) taints = worth_tolerating(std::move(taints), spec);
  if (taints.empty()) {
    finding.help("those nodes are not meant for workloads now: select others, or add some");
    return;
  }
  std::vector<Taint> to_add;
  for (const auto& [taint, nodes] : taints) {
    if (nodes.contains(*taints.front().second.begin())) to_add.push_back(taint);
  }
  const bool is_for_its_device = std::ranges::any_of(to_add, [&](const Taint& taint) {
    return is_extended_resource(taint.key) && failure->pod->requests().get(taint.key) > 0;
  });
  finding.help(is_for_its_device ? "if the cluster runs ExtendedResourceToleration, set `platform` "
                                   "or `admissionPlugins`; otherwise tolerate the taint:"
                                 : "if it is meant to run there, tolerate the taint:",
               toleration_snippet(to_add));
  finding.remedies(add_tolerations(subject, taints));
}

}  // namespace

extern const Rule kMissingToleration{
    .id = "missing-toleration",
    .level = Level::Proved,
    .traits = {.may_recur = true},
    .summary = "Every node that the pod selects has a taint that it does not tolerate.",
    .why =
        "The pod stays Pending. If a toleration nearly matches, the finding says whether its key, "
        "value, operator or effect is wrong.",
    .fix = "Add the toleration that the finding prints, or select other nodes.",
    .limits = "A mutating webhook may add tolerations; declare those under `addedTolerations`.",
    .check = check_missing_toleration,
};

}  // namespace schedlint::rules
