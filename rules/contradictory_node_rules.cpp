#include "rules/fields.h"
#include "rules/remedies.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

bool is_unparsable(const Requirement& one) {
  return one.op >= Operator::Gt && !one.values.empty() && !parse_integer(one.values.front().view());
}

void check_contradictory_node_rules(const Subject& subject, Report& report) {
  if (const auto* refusal = subject.refused(predict::Refusal::Reason::SelectorConflict)) {
    report.fail(subject, "its `nodeSelector` conflicts with that of " + refusal->by)
        .at(refusal->field)
        .note(refusal->message)
        .help("remove this entry")
        .remedy(remove_field(refusal->field));
  }
  const Failure* failure = subject.failing<cause::ContradictoryNodeRules>();
  if (failure == nullptr) return;
  const PodSpec& spec = *failure->pod->spec;
  const Symbol& key = failure->obstacle.as<cause::ContradictoryNodeRules>().key;
  const std::vector<NodeTerm> terms = spec.node_terms.value_or(std::vector<NodeTerm>(1));
  std::vector<Condition> conditions = term_conditions(terms.front(), node_term_path(0));
  append(conditions, selector_conditions(subject, spec));
  std::erase_if(conditions, [&](const Condition& one) { return one.requirement.key != key; });
  const std::string others = terms.size() > 1 ? "no other term can be met either" : "";

  if (key.empty()) {
    report.fail(subject, "an empty node term matches no node")
        .at(node_term_path(0))
        .note(others)
        .help("remove the required node affinity, or give the term an expression")
        .remedy({"remove the empty term", {Change::remove(node_term_path(0))}});
  } else if (const auto odd =
                 std::ranges::find_if(conditions, is_unparsable, &Condition::requirement);
             odd != conditions.end()) {
    report.fail(subject, "`Gt` and `Lt` compare only whole numbers")
        .at(odd->path, "never matches")
        .note(others)
        .help("label the nodes with whole numbers, and compare with one")
        .remedies(drop_conditions({*odd}));
  } else {
    Diagnostic finding =
        report.fail(subject, fmt::format("its rules for {} contradict each other", quote(key)));
    for (const Condition& one : conditions) finding.at(one.path, "needs " + one.requirement.str());
    finding.note(others)
        .help("all of these must hold at once: drop one, or list the alternatives under one `In`")
        .remedies(drop_conditions(conditions));
  }
}

}  // namespace

extern const Rule kContradictoryNodeRules{
    .id = "contradictory-node-rules",
    .level = Level::Error,
    .needs = Needs::Nothing,
    .summary = "No node of any cluster could meet the pod's node rules.",
    .why =
        "`nodeSelector`, a RuntimeClass's selector and one required node affinity term must all "
        "hold at once, and here no value of one label can satisfy them all.",
    .fix = "Drop one of the rules. To allow either of two values, list both under one `In`.",
    .limits = "It is only a warning if the workload wants no pods, as with `replicas: 0`.",
    .check = check_contradictory_node_rules,
};

}  // namespace schedlint::rules
