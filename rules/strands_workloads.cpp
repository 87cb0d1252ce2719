#include "model/collections.h"
#include "rules/rule.h"

namespace schedlint::rules {
namespace {

std::string describe_group_field(const FieldPath& field) {
  if (field.starts_with({"labels"})) return "its label " + quote(field.last_key());
  if (field.starts_with({"taints"})) return "its taints";
  if (field.starts_with({"zones"})) return "its zones";
  return field.starts_with({"maxNodes"}) ? "its number of nodes" : "its machines";
}

void check_strands_workloads(const Stranding& stranding, Report& report) {
  constexpr size_t kMostExplained = 5;
  const auto titles =
      transformed(stranding.stranded, [](auto& one) { return one.workload.title(); });
  const bool is_group = contains(kGroupKinds, stranding.object.kind);
  const bool is_pool = stranding.object.kind == Kind::NodePool ||
                       stranding.object.kind == Kind::EC2NodeClass || is_group;
  const std::string when = is_pool ? (stranding.field ? "once the pool's nodes are replaced"
                                                      : "once the pool's nodes have gone")
                           : titles.size() == 1 ? "once its pods are replaced"
                                                : "once their pods are replaced";
  Diagnostic finding = report.warn(fmt::format(
      "{}would strand {} {}", stranding.field ? "" : "is deleted, which ", sample(titles), when));
  finding.at(stranding.field.value_or(FieldPath{"metadata", "name"}),
             stranding.field ? "differs from the cluster" : "no longer in the files");
  // A group's field has another name in each format, and a plan's line is never shown.
  if (is_group && stranding.field)
    finding.note("the change is in " + describe_group_field(*stranding.field));
  for (size_t at = 0; at < std::min(titles.size(), kMostExplained); ++at) {
    for (const std::string& line : stranding.stranded[at].why) finding.note(line);
  }
  if (titles.size() > kMostExplained)
    finding.note("also stranded: " + join({titles.begin() + kMostExplained, titles.end()}, ", "));
  finding.help(stranding.field ? "change those workloads first, or undo this change"
                               : "change those workloads first, or keep this object");
}

}  // namespace

extern const Rule kStrandsWorkloads{
    .id = "strands-workloads",
    .level = Level::Warning,
    .summary =
        "A changed or deleted node, pool, class, quota or LimitRange leaves running workloads "
        "unable to replace their pods.",
    .why =
        "Nothing fails when the change is applied. The pods fail later, when they or their nodes "
        "are replaced.",
    .fix = "Change the workloads first, or in the same commit.",
    .limits =
        "schedlint sees a deletion only with `--base`, or in a Helm release. If several changes "
        "strand a workload together, the finding is on the last of them. A workload that is scaled "
        "to 0 is judged with one pod.",
    .check_stranding = check_strands_workloads,
};

}  // namespace schedlint::rules
