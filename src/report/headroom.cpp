#include "model/text.h"
#include "report/report.h"
#include "report/terminal.h"

namespace schedlint::report {
namespace {

std::vector<std::string> headroom_row(std::string when, const Headroom::Count& count) {
  if (count.limit.empty()) return {std::move(when), fmt::format("at least {} more", count.pods)};
  return {std::move(when), fmt::format("{} more", count.pods), "then: " + printable(count.limit)};
}

}  // namespace

std::string render_headroom(const Assessment& assessment, const Style& style) {
  std::string text;
  for (const WorkloadAssessment& workload : assessment.workloads) {
    const std::string title =
        paint(printable(workload.meta.title()) + in_target(workload.target), Ink::Bold, style);
    if (workload.headrooms.empty())
      text +=
          fmt::format("{}: {}\n\n", title,
                      printable(either(workload.reason, "the nodes decide how many pods it has")));
    for (const Headroom& headroom : workload.headrooms) {
      std::vector<std::vector<std::string>> rows{headroom_row("on today's nodes", headroom.now)};
      if (headroom.by_preempting)
        rows.push_back(headroom_row("if it preempts", *headroom.by_preempting));
      if (headroom.with_pools) rows.push_back(headroom_row("if pools grow", *headroom.with_pools));
      text += fmt::format(
          "{}{}, beside {}its {}:\n{}\n", title,
          headroom.pod_set.empty() ? "" : fmt::format(" (pod set {})", quote(headroom.pod_set)),
          workload.fails() ? fmt::format("the {} that fit of ", workload.placed) : "",
          count_of(workload.replicas, "replica"), table(rows, "  "));
    }
  }
  return text;
}

}  // namespace schedlint::report
