#include "model/collections.h"
#include "model/well_known.h"
#include "rules/fields.h"
#include "rules/near_misses.h"
#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

/// Drops each condition without which the rest still exclude every node.
std::vector<Condition> fewest_excluding(const NodeIndex& nodes, std::vector<Condition> conditions) {
  std::vector<NodeSet> before{nodes.all()};
  for (const Condition& one : conditions) before.push_back(before.back() & one.nodes(nodes));
  NodeSet after = nodes.all();
  for (size_t at = conditions.size(); at-- > 0;) {
    if (before[at].meets(after)) {
      after &= conditions[at].nodes(nodes);
    } else {
      conditions.erase(conditions.begin() + static_cast<ptrdiff_t>(at));
    }
  }
  return conditions;
}

void report_name(const Subject& subject, Report& report, const FieldPath& path,
                 const Symbol& name) {
  std::vector<std::string> names =
      transformed(subject.nodes().by_name(subject.nodes().all()),
                  [&](const NodeId node) { return subject.nodes().name(node).str(); });
  const auto meant = nearest(name.view(), names);
  report.fail(subject, "there is no node " + quote(name))
      .at(path)
      .remedies(name_nearest(path, name.view(), names))
      .help(meant ? fmt::format("did you mean {}?", quote(*meant))
                  : "select nodes by a label, since names change");
}

void report_one(const Subject& subject, Diagnostic finding, const Condition& condition) {
  const Requirement& wanted = condition.requirement;
  const NodeIndex& nodes = subject.nodes();
  const std::vector<std::string> values = texts(nodes.topology(wanted.key).values_on(nodes.all()));
  finding.help("correct the rule, or label a node");
  if (values.empty() && !nodes.all().empty()) {
    finding.at(condition.key_path, "no node has this label", condition.key_part())
        .remedies(respell_node_key(subject, condition.key_path, condition.key_part(), wanted.key));
    if (const auto key = nearest_node_key(nodes, wanted.key))
      finding.help(fmt::format("did you mean {}?", quote(*key)));
    return;
  }
  finding.at(condition.path, "matches no node");
  const auto shown = transformed(values, [](auto& value) { return either(value, "\"\""); });
  if (!values.empty())
    finding.note(fmt::format("nodes have {} set to {}", quote(wanted.key), sample(shown, 5)));
  if (wanted.op != Operator::In) return;
  for (size_t at = 0; at < wanted.values.size(); ++at) {
    const Symbol& value = wanted.values[at];
    // An instance type's first letter is its family, and a GPU's machine is no slip for another.
    const std::vector<std::string> like = filtered(values, [&](const std::string& one) {
      return wanted.key != known::kInstanceType ||
             lowercase(one.substr(0, 1)) == lowercase(value.view().substr(0, 1));
    });
    const std::vector<std::string> close = all_nearest(value.view(), like);
    finding.remedies(respell(wanted.values.size() > 1 ? condition.path / at : condition.path,
                             Part::Value, value.view(), close.empty() ? like : close));
    if (const auto meant = nearest(value.view(), like))
      finding.help(fmt::format("did you mean {}?", quote(*meant)));
  }
}

void check_no_matching_node(const Subject& subject, const Failure& failure, Report& report) {
  const Pod& pod = *failure.pod;
  const NodeIndex& nodes = failure.cluster->nodes();
  std::vector<Condition> conditions = node_conditions(subject, *pod.spec);
  if (!pod.node_name.empty()) {
    const FieldPath path = customary::kPodSpec / "nodeName";
    conditions.insert(conditions.begin(),
                      {{known::kNodeNameField, Operator::In, {pod.node_name}}, path, path, true});
    const FieldPath os = customary::kPodSpec / "os" / "name";
    if (!pod.spec->os.empty())
      conditions.push_back({{known::kOs, Operator::In, {pod.spec->os}}, os, os});
  }
  conditions = fewest_excluding(
      failure.pools.empty() || subject.nodes().all().empty() ? nodes : subject.nodes(),
      std::move(conditions));

  if (conditions.empty()) {
    report.fail(subject, "the cluster has no node for it")
        .at({"kind"})
        .help("add a node, or declare the pools that can add one");
    return;
  }
  const Condition& first = conditions.front();
  if (conditions.size() == 1 && first.on_name && first.requirement.op == Operator::In) {
    report_name(subject, report, first.path, first.requirement.values.front());
    return;
  }
  const bool has_alternatives = pod.spec->node_terms && pod.spec->node_terms->size() > 1;
  Diagnostic finding = report.fail(
      subject, conditions.size() == 1
                   ? "no node matches " + quote(first.requirement.str())
                   : fmt::format("no node meets these {} rules together", conditions.size()));
  if (conditions.size() == 1) {
    report_one(subject, finding, first);
  } else {
    for (const Condition& one : conditions) {
      finding.at(one.path, fmt::format("{} matches {}", one.requirement.str(),
                                       count_of(one.nodes(subject.nodes()).count(), "node")));
    }
    finding.help("relax one of them, or add a node that meets them all");
  }
  finding.remedies(drop_conditions(conditions));
  if (const auto* ns = subject.state().objects().find<Namespace>(pod.meta.ns.view())) {
    const AdmissionPlugins& plugins = subject.state().platform().plugins();
    for (const auto& [runs, added] :
         {std::pair(plugins.pod_node_selector, &ns->node_selector),
          std::pair(plugins.project_node_selector, &ns->project_selector)}) {
      if (runs && !added->empty())
        finding.note(
            fmt::format("its namespace adds {}; if the cluster ignores that, correct `platform` or "
                        "`admissionPlugins`",
                        quote(Selector::from(*added).str())));
    }
  }
  if (has_alternatives) finding.note("its other node terms give it no node either");
}

}  // namespace

extern const Rule kNoMatchingNode{
    .id = "no-matching-node",
    .level = Level::Proved,
    .summary = "No node meets the pod's `nodeName`, `nodeSelector` and required node affinity.",
    .why =
        "The pod stays Pending until such a node joins. The finding names the fewest expressions "
        "that exclude every node, and the nearest label that nodes do carry.",
    .fix = "Correct the label, or label a node.",
    .limits =
        "A node group that is scaled to zero is unknown unless an object or `nodePools` describes "
        "it.",
    .check = on_failure<cause::NoMatchingNode, check_no_matching_node>,
};

}  // namespace schedlint::rules
