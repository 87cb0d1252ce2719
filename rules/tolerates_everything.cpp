#include "rules/rule.h"

namespace schedlint::rules {
namespace {

void check_tolerates_everything(const Subject& subject, Report& report) {
  if (subject.traits().one_per_node) return;
  const std::vector<Toleration>& tolerations = subject.written().tolerations;
  const auto found = std::ranges::find_if(tolerations, [](const Toleration& one) {
    return one.key.empty() && one.any_value && one.effect != Effect::PreferNoSchedule;
  });
  if (found == tolerations.end()) return;
  report
      .warn(found->effect == Effect::Any
                ? "tolerates every taint"
                : fmt::format("tolerates every {} taint", name_of(found->effect)))
      .at(customary::kPodSpec / "tolerations" / static_cast<size_t>(found - tolerations.begin()) /
              "operator",
          "with no `key`, this matches any taint")
      .note("its pods can land on, or stay on, nodes that are reserved, cordoned or failing")
      .help("name the `key` of each taint that it needs to tolerate");
}

}  // namespace

extern const Rule kToleratesEverything{
    .id = "tolerates-everything",
    .level = Level::Warning,
    .needs = Needs::Nothing,
    .summary = "A pod tolerates every taint, and does not belong to a DaemonSet.",
    .why =
        "It can land on control plane nodes, on nodes kept for others, and on nodes that are "
        "cordoned or failing. A drain may put it straight back.",
    .fix = "Tolerate the taints that it needs, by key.",
    .check = check_tolerates_everything,
};

}  // namespace schedlint::rules
