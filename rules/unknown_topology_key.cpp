#include "rules/fields.h"
#include "rules/near_misses.h"
#include "rules/remedies.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void advise(const Subject& subject, const Symbol& key, Diagnostic finding) {
  const auto meant = nearest_node_key(subject.nodes(), key);
  const bool elsewhere = !subject.nodes().topology(key).labelled().empty();
  finding.help(meant && !elsewhere ? fmt::format("did you mean {}?", quote(*meant))
                                   : "label the nodes, or use a key that they carry");
}

bool needs_key(const TopologyUse& use) {
  return use.required && use.sort != TopologyUse::Sort::AntiAffinity;
}

void check_unknown_topology_key(const Subject& subject, Report& report) {
  const std::vector<TopologyUse> uses = topology_uses(subject);
  if (const Failure* failure = subject.failing<cause::MissingTopologyKey>()) {
    const Symbol& key = failure->obstacle.as<cause::MissingTopologyKey>().key;
    const auto use = std::ranges::find_if(
        uses, [&](const TopologyUse& one) { return needs_key(one) && one.key == key; });
    Diagnostic finding =
        report.fail(subject, "no usable node has the label " + quote(key))
            .at(use != uses.end() ? use->path / "topologyKey" : customary::kPodSpec,
                "a node without it is refused");
    advise(subject, key, finding);
    if (use != uses.end()) {
      finding.remedies(respell_node_key(subject, use->path / "topologyKey", Part::Value, key))
          .remedy(use->spread != nullptr ? Remedy{"set `whenUnsatisfiable: ScheduleAnyway`",
                                                  {Change::set_text(use->path / "whenUnsatisfiable",
                                                                    "ScheduleAnyway")}}
                                         : make_preferred(subject, use->path));
    }
  }
  if (!subject.is_placeable() || subject.failure || !subject.outcome.pools.empty()) return;
  const NodeIndex& nodes = subject.nodes();
  const NodeSet usable = subject.admitting_nodes();
  for (const TopologyUse& use : uses) {
    if (needs_key(use) || usable.empty() || nodes.topology(use.key).labelled().meets(usable))
      continue;
    if (successor_of(use.key.view()) || well_known_spelling(use.key.view()))
      continue;  // `suspicious-label`
    advise(subject, use.key,
           report
               .warn(fmt::format("has a term with no effect: no usable node has the label {}",
                                 quote(use.key)))
               .at(use.path / "topologyKey"));
  }
}

}  // namespace

extern const Rule kUnknownTopologyKey{
    .id = "unknown-topology-key",
    .level = Level::Proved,
    .summary = "No usable node has a term's `topologyKey`.",
    .why =
        "Required affinity and a hard spread then refuse every node. Anti-affinity and preferences "
        "merely have no effect, which is a warning.",
    .fix = "Use a label that the nodes carry.",
    .check = check_unknown_topology_key,
};

}  // namespace schedlint::rules
