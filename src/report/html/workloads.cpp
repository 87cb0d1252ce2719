#include <map>

#include "model/collections.h"
#include "model/text.h"
#include "report/html/markup.h"
#include "report/json_values.h"
#include "report/report.h"

namespace schedlint::report {
namespace {

/// Many maps share one list of nodes. A cell is a letter for its reason, in upper case where the
/// workload runs.
class MapData {
 public:
  size_t add(const NodeMap& map) {
    const auto [list, is_new] = list_numbers_.try_emplace(map.nodes.get(), node_lists_.size());
    if (is_new)
      node_lists_.push_back(array_of(*map.nodes, [](const NodeMap::Node& one) {
        return json::array{text(one.name), text(one.zone), text(one.pool)};
      }));
    std::string cells;
    for (const NodeMap::Cell cell : map.cells)
      cells += static_cast<char>((cell.runs_here ? 'A' : 'a') + cell.reason);
    maps_.push_back(json::object{
        {"nodes", list->second}, {"cells", cells}, {"reasons", array_of(map.reasons, text)}});
    return maps_.size() - 1;
  }

  /// With no `<`, it cannot end the element that holds it.
  std::string script() && {
    const json::object data{{"nodeLists", std::move(node_lists_)}, {"maps", std::move(maps_)}};
    return fmt::format("<script id=maps type=\"application/json\">{}</script>\n",
                       replace_all(json::serialize(data), "<", "\\u003c"));
  }

 private:
  std::map<const void*, size_t> list_numbers_;
  json::array node_lists_;
  json::array maps_;
};

/// The class of its badge, which the filter also goes by.
std::string_view level_of(const WorkloadAssessment& workload) {
  if (workload.fails()) return workload.decision == Decision::Reject ? "error" : "warning";
  return workload.verdict == Verdict::Fits ? "fine" : "note";
}

std::string details_html(const WorkloadAssessment& workload) {
  std::vector<std::string> lines{workload.reason};
  if (workload.pod) {
    lines.push_back(fmt::format("Pod {} {}", quote(workload.pod->name), workload.pod->state));
    for (const PodStatus::Holder& one : workload.pod->holders)
      lines.push_back(
          fmt::format("Pod {} on node {} holds {}.", quote(one.pod), quote(one.node), one.what));
    for (const std::string& change : workload.pod->changes)
      lines.push_back("This would place it: " + change);
  } else {
    lines.push_back(workload.scheduler_message);
  }
  if (!workload.victims.empty()) lines.push_back("It preempts " + sample(workload.victims));
  if (!workload.pools.empty())
    lines.push_back("It waits for a node from " + sample(workload.pools));
  if (workload.map) {
    lines.emplace_back(workload.map->is_of_stuck_pod ? "Why each node refuses its Pending pod:"
                                                     : "Which nodes would take one more pod:");
  } else if (workload.verdict != Verdict::Unknown && workload.verdict != Verdict::Refused) {
    lines.emplace_back(
        "It has no map, to keep this page small. `schedlint explain` shows its nodes.");
  }
  std::string text;
  for (const std::string& line : lines)
    text += line.empty() ? "" : fmt::format("<p>{}</p>", prose(line));
  return text;
}

}  // namespace

std::string workloads_html(const std::vector<WorkloadAssessment>& workloads) {
  auto ordered = transformed(workloads, [](const WorkloadAssessment& one) { return &one; });
  std::ranges::stable_sort(ordered, std::greater(), [](const WorkloadAssessment* one) {
    return std::tuple(one->fails(), one->decision, one->verdict != Verdict::Fits,
                      one->map.has_value());
  });
  MapData data;
  std::string text;
  for (const WorkloadAssessment* one : ordered) {
    text += fmt::format(
        "<details class=item data-level={0}{1}><summary><span class=\"badge {0}\">{2}</span> {3} "
        "<small>{4}</small></summary>{5}</details>\n",
        level_of(*one), one->map ? fmt::format(" data-map={}", data.add(*one->map)) : "",
        name_of(one->verdict), prose(one->meta.title() + in_target(one->target)),
        one->verdict == Verdict::Unknown
            ? ""
            : fmt::format("{} of {} placed", one->placed, one->replicas),
        details_html(*one));
  }
  return text + std::move(data).script();
}

}  // namespace schedlint::report
