#include "rules/fields.h"
#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"

namespace schedlint::rules {
namespace {

void check_replicas_exceed_domains(const Subject& subject, const Failure& failure, Report& report) {
  const Obstacle& obstacle = failure.obstacle;
  const size_t term = obstacle.as<cause::TooFewDomains>().anti_affinity_term;
  const Symbol& key = failure.pod->spec->terms.anti_affinity.at(term).topology_key;
  const NodeSet usable = real(subject, obstacle.nodes);
  const std::vector<Symbol> domains = subject.nodes().topology(key).values_on(usable);
  Diagnostic finding = report.fail(subject);
  finding
      .at(customary::kReplicas, fmt::format("needs {}", count_of(subject.outcome.wanted, "domain")))
      .at(anti_affinity_path(term) / "topologyKey", "one replica per value");
  if (!usable.empty()) {
    finding.note(
        fmt::format("{} usable, in {} ({})",
                    count_of(usable.count(), "node") + (usable.count() == 1 ? " is" : " are"),
                    count_of(std::ssize(domains), "domain"), sample(texts(domains))));
  }
  finding.help(subject.traits().one_per_node
                   ? "remove the term, or select one node in each domain"
                   : "lower `replicas`, or use `topologySpreadConstraints`, which spread replicas "
                     "but allow several in one domain");
  finding.remedies(fewer_replicas(subject))
      .remedy(make_preferred(subject, anti_affinity_path(term)));
}

}  // namespace

extern const Rule kReplicasExceedDomains{
    .id = "replicas-exceed-domains",
    .level = Level::Proved,
    .summary = "Required anti-affinity needs more domains than the usable nodes have.",
    .why = "Each domain takes one replica, and the rest stay Pending.",
    .fix =
        "Lower `replicas`, add domains, or use `topologySpreadConstraints`, which allow several "
        "replicas in one domain.",
    .limits = "An autoscaler may add domains; known pools are counted.",
    .check = on_failure<cause::TooFewDomains, check_replicas_exceed_domains>,
};

}  // namespace schedlint::rules
