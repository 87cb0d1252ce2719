#include "model/field_names.h"
#include "rules/fields.h"
#include "rules/near_misses.h"
#include "rules/rule.h"
#include "schedule/predicates.h"

namespace schedlint::rules {
namespace {

void report_dead(const Subject& subject, Report& report, std::string_view what,
                 const NodeTerm& term, const FieldPath& path) {
  const NodeIndex& nodes = subject.nodes();
  if (!schedule::nodes_matching(nodes, term).empty()) return;
  // Asked this late because the search for an autoscaler reads every pod.
  if (subject.cluster_may_grow()) return;
  const std::vector<Condition> conditions = term_conditions(term, path);
  // A retired key is there for older clusters, and `suspicious-label` speaks for a misspelt one.
  if (std::ranges::any_of(conditions, [](const Condition& one) {
        return successor_of(one.requirement.key.view()) ||
               well_known_spelling(one.requirement.key.view());
      })) {
    return;
  }
  const auto dead = std::ranges::find_if(
      conditions, [&](const Condition& one) { return one.nodes(nodes).empty(); });
  report.note(fmt::format("has {} that no node matches", what))
      .at(dead != conditions.end() ? dead->path : path,
          dead != conditions.end() ? "no node matches " + dead->requirement.str() : "");
}

void check_dead_node_term(const Subject& subject, Report& report) {
  if (!subject.is_placeable() || subject.failure) return;
  const PodSpec& spec = subject.written();
  if (spec.node_terms && !schedule::nodes_matching_any(subject.nodes(), *spec.node_terms).empty()) {
    for (size_t at = 0; at < spec.node_terms->size(); ++at) {
      report_dead(subject, report, "a node term", (*spec.node_terms)[at], node_term_path(at));
    }
  }
  for (size_t at = 0; at < spec.node_preferences.size(); ++at) {
    report_dead(subject, report, "a preference", spec.node_preferences[at].term,
                customary::kPodSpec / "affinity" / "nodeAffinity" / kPreferred / at / "preference");
  }
}

}  // namespace

extern const Rule kDeadNodeTerm{
    .id = "dead-node-term",
    .level = Level::Note,
    .summary = "A node preference, or one of several required terms, matches no node.",
    .why =
        "It has no effect here. That is fine in a manifest that serves several clusters, and "
        "otherwise hides a typo.",
    .fix = "Correct or remove the term.",
    .limits = "It reports nothing if an autoscaler can add nodes.",
    .check = check_dead_node_term,
};

}  // namespace schedlint::rules
