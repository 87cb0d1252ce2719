#include "rules/fields.h"
#include "rules/rule.h"
#include "rules/wording.h"
#include "schedule/predicates.h"

namespace schedlint::rules {
namespace {

bool only_excludes(const NodeTerm& term) {
  return !term.expressions.empty() &&
         std::ranges::all_of(term.expressions, [](const Requirement& one) {
           return one.op == Operator::NotIn || one.op == Operator::DoesNotExist;
         });
}

void check_exclusions_cancel_out(const Subject& subject, Report& report) {
  const auto& terms = subject.written().node_terms;
  if (!subject.is_placeable() || !terms || !std::ranges::all_of(*terms, only_excludes)) return;
  const NodeIndex& nodes = subject.nodes();
  NodeSet let_in;
  for (const NodeTerm& term : *terms) let_in |= nodes.all() - schedule::nodes_matching(nodes, term);
  let_in &= schedule::selected_nodes(nodes, subject.written());
  if (let_in.empty()) return;
  report
      .warn(fmt::format("may run on {} that one of its terms excludes",
                        count_of(let_in.count(), "node")))
      .at(node_term_path(1), "a node needs to match only one of these terms")
      .note("another term lets in " + node_names(subject, let_in))
      .help("put the exclusions in the `matchExpressions` of one term");
}

}  // namespace

extern const Rule kExclusionsCancelOut{
    .id = "exclusions-cancel-out",
    .level = Level::Warning,
    .summary =
        "Exclusions in separate node terms let in the nodes that they were meant to keep out.",
    .why =
        "A node needs to meet only one term. A node that one term excludes passes the other, so "
        "the pods land where they were not wanted.",
    .fix = "Put the exclusions in the `matchExpressions` of one term.",
    .check = check_exclusions_cancel_out,
};

}  // namespace schedlint::rules
