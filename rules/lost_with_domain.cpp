#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_lost_with_domain(const Survival& survival, LiveReports& reports) {
  for (const Survival::Row& row : survival.rows) {
    for (const auto& [domain, loss] : row.losses) {
      if (loss.left > 0) continue;
      const std::string selector = fmt::format("{}={}", survival.key, domain);
      const std::string until = loss.state == NodeState::Deleted
                                    ? ""
                                    : fmt::format(", while its nodes are {}", name_of(loss.state));
      reports.on(row.workload, [&](Report& report) {
        report.warn(fmt::format("is left with no pod by the loss of {}{}", quote(selector), until))
            .at({"spec"})
            .cause(survival.key)
            .help(fmt::format("see why with `schedlint audit --without-nodes {}`", selector));
      });
    }
  }
}

}  // namespace

extern const Rule kLostWithDomain{
    .id = "lost-with-domain",
    .level = Level::Warning,
    .summary =
        "With `audit --survive`: the loss of one zone or node leaves a workload with no pod.",
    .why = "Its pods all run there, and their replacements would get no node elsewhere.",
    .fix = "Run replicas in several domains, or leave room and volumes for it in another.",
    .limits = "It is one likely scenario. The table also shows the workloads that only shrink.",
    .check_survival = check_lost_with_domain,
};

}  // namespace schedlint::rules
