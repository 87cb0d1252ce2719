#include "rules/fields.h"
#include "rules/remedies.h"
#include "rules/rule.h"
#include "rules/wording.h"
#include "schedule/predicates.h"

namespace schedlint::rules {
namespace {

void explain_pin(const Subject& subject, const Failure& failure, const Symbol& domain,
                 Diagnostic finding) {
  const auto& exceeded = failure.obstacle.as<cause::SpreadExceeded>();
  const PodSpec& spec = *failure.pod->spec;
  const Spread& spread = spec.spreads.at(exceeded.constraint);
  const NodeIndex& nodes = subject.nodes();
  const NodeSet counted =
      nodes.topology(spread.topology_key).nodes_with(domain) &
      schedule::spread_nodes(nodes, spec, spread, schedule::spreads_of(spec, true));
  const auto honor = [&](std::string_view policy) {
    const std::string line = fmt::format("{}: Honor", policy);
    finding.help("leave such nodes out of the count:", {line})
        .remedy({"set " + quote(line),
                 {Change::set_text(spread_path(exceeded.constraint) / policy, "Honor")}});
  };
  std::string why;
  if ((counted - schedule::repelling_nodes(nodes, spec)).empty()) {
    why = ", because its nodes are tainted or cordoned";
    honor("nodeTaintsPolicy");
  } else if (!counted.meets(schedule::selected_nodes(nodes, spec))) {
    why = ", because the pod does not select its nodes";
    honor("nodeAffinityPolicy");
  }
  finding.note(fmt::format("domain {} counts, and stays at {}{}", quote(domain),
                           count_of(exceeded.minimum, "pod"), why));
}

void check_spread_unsatisfiable(const Subject& subject, const Failure& failure, Report& report) {
  const auto& why = failure.obstacle.as<cause::SpreadExceeded>();
  const Spread& spread = failure.pod->spec->spreads.at(why.constraint);
  const FieldPath path = spread_path(why.constraint);
  Diagnostic finding =
      report.fail(subject, fmt::format("its spread allows {} per {}",
                                       count_of(why.minimum + spread.max_skew, "pod"),
                                       quote(spread.topology_key)));
  if (why.pinned_domain) {
    finding.at(path / "maxSkew", "no domain may exceed the emptiest by more than this")
        .help("raise `maxSkew`, or use `whenUnsatisfiable: ScheduleAnyway`");
    explain_pin(subject, failure, *why.pinned_domain, finding);
  } else {
    finding.at(path / "minDomains", "there are fewer domains, so each takes at most `maxSkew` pods")
        .help("lower `minDomains`, or add nodes in another domain")
        .remedy(remove_field(path / "minDomains"));
  }
}

}  // namespace

extern const Rule kSpreadUnsatisfiable{
    .id = "spread-unsatisfiable",
    .level = Level::Proved,
    .summary = "A hard topology spread caps the replicas.",
    .why =
        "No domain may have more than `maxSkew` pods above the emptiest domain. A domain still "
        "counts if its nodes are tainted, cordoned or full. If it can take no pod, every other "
        "domain is limited to `maxSkew` pods. The same happens if there are fewer domains than "
        "`minDomains`.",
    .fix =
        "Set `nodeTaintsPolicy: Honor`, select only the nodes that it can use, or use "
        "`ScheduleAnyway`.",
    .limits =
        "If two constraints block the pods only in combination, you may get a warning and not an "
        "error.",
    .check = on_failure<cause::SpreadExceeded, check_spread_unsatisfiable>,
};

}  // namespace schedlint::rules
