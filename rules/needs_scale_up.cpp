#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_needs_scale_up(const Subject& subject, Report& report) {
  const predict::PodSetOutcome& outcome = subject.outcome;
  if (outcome.pools.empty() || outcome.falls_short()) return;
  const std::vector<std::string> pools = quote_each({outcome.pools.begin(), outcome.pools.end()});
  const int64_t waiting = std::ranges::count_if(
      outcome.placed, [&](Placement one) { return !subject.nodes().all().contains(one.node); });
  Diagnostic finding = report
                           .note(fmt::format("waits for {} {} to grow",
                                             pools.size() == 1 ? "pool" : "pools", sample(pools)))
                           .at(customary::kReplicas, fmt::format("{} of {} on new nodes", waiting,
                                                                 count_of(outcome.wanted, "pod")));
  for (const std::string& pool : outcome.unsized_pools)
    finding.note(
        fmt::format("the size of the machines of pool {} is not known, so schedlint assumes that "
                    "one is large enough",
                    quote(pool)));
}

}  // namespace

extern const Rule kNeedsScaleUp{
    .id = "needs-scale-up",
    .level = Level::Note,
    .summary = "The pods fit only once a node pool has grown.",
    .why = "They are Pending until the autoscaler has added nodes.",
    .fix = "Nothing, if the wait is acceptable.",
    .limits =
        "A machine's size comes from a node of its pool or type, or from the type's name. Whether "
        "the "
        "cloud can supply it is not known, so this is a prediction.",
    .check = check_needs_scale_up,
};

}  // namespace schedlint::rules
