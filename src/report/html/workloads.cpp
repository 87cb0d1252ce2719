#include <map>

#include <set>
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

  std::string script() && {
    const json::object data{{"nodeLists", std::move(node_lists_)}, {"maps", std::move(maps_)}};
    return data_html("maps", json::serialize(data));
  }

 private:
  std::map<const void*, size_t> list_numbers_;
  json::array node_lists_;
  json::array maps_;
};

/// What the filter goes by.
std::string_view level_of(const WorkloadAssessment& workload) {
  if (workload.decision != Decision::Accept)
    return workload.decision == Decision::Reject ? "error" : "warning";
  if (workload.fails()) return "warning";
  return workload.verdict == Verdict::Fits ? "fine" : "note";
}

std::string describe_map(const WorkloadAssessment& workload) {
  if (workload.verdict == Verdict::Refused) return "No pod is created, so no node is tried.";
  if (workload.map)
    return workload.map->is_of_stuck_pod ? "Why each node refuses its Pending pod:"
                                         : "Which nodes would take one more pod:";
  return workload.verdict == Verdict::Unknown
             ? ""
             : "It has no map, to keep this page small. `schedlint explain` shows its nodes.";
}

std::string scores_html(const WorkloadAssessment& workload) {
  std::vector<NodeOpinion> feasible = filtered(workload.nodes, &NodeOpinion::feasible);
  if (feasible.empty()) return {};
  std::ranges::stable_sort(feasible, std::greater(), &NodeOpinion::total);
  Table shown{"scores", {{"NODE", "SCORE", "MADE OF"}}};
  for (const NodeOpinion& node : feasible) {
    const auto parts = transformed(
        node.scores, [](const auto& one) { return fmt::format("{} {}", one.first, one.second); });
    shown.rows.push_back({node.name, std::to_string(node.total()), join(parts, ", ")});
  }
  return table_html(shown);
}

std::string details_html(const WorkloadAssessment& workload) {
  std::vector<std::string> lines{workload.reason};
  if (workload.line > 0)
    lines.push_back(fmt::format("Defined at {}:{}", workload.file, workload.line));
  if (!workload.release.empty()) lines.push_back("Deployed by " + workload.release);
  if (workload.running > 0)
    lines.push_back(
        fmt::format("In the snapshot it has {} on nodes.", count_of(workload.running, "pod")));
  if (workload.proven) lines.emplace_back("It is proved to fail, in any order of events.");
  if (workload.pod) {
    lines.push_back(fmt::format("Pod {} {}", quote(workload.pod->name), workload.pod->state));
    for (const PodStatus::Holder& one : workload.pod->holders)
      lines.push_back(
          fmt::format("Pod {} on node {} holds {}.", quote(one.pod), quote(one.node), one.what));
    for (const std::string& change : workload.pod->changes)
      lines.push_back("This would place it: " + change);
  }
  lines.push_back(workload.scheduler_message);
  if (!workload.victims.empty()) lines.push_back("It preempts " + join(workload.victims, ", "));
  if (!workload.pools.empty())
    lines.push_back("It waits for a node from " + join(workload.pools, ", "));
  lines.push_back(describe_map(workload));
  return join(transformed(lines, paragraph_html), "");
}

}  // namespace

std::string workloads_html(const Assessment& assessment) {
  if (assessment.workloads.empty()) return {};
  std::set<std::string> going_down;
  for (const Survival& survival : assessment.survivals) {
    for (const Survival::Row& row : survival.rows) {
      if (std::ranges::any_of(row.losses, [](const auto& one) { return one.second.left == 0; }))
        going_down.insert(anchor_of(row.workload.id(), survival.target));
    }
  }
  struct Listed {
    const WorkloadAssessment* workload;
    std::string anchor;
    bool is_lost;
  };
  auto ordered = transformed(assessment.workloads, [&](const WorkloadAssessment& one) {
    const std::string anchor = anchor_of(one.meta.id(), one.target);
    return Listed{&one, anchor, going_down.contains(anchor)};
  });
  std::ranges::stable_sort(ordered, std::greater(), [](const Listed& one) {
    const WorkloadAssessment& workload = *one.workload;
    return std::tuple(one.is_lost, workload.fails(), workload.decision,
                      workload.verdict != Verdict::Fits, workload.map.has_value());
  });
  MapData data;
  std::string text = "<div class=list>";
  for (const auto& [one, anchor, is_lost] : ordered) {
    const std::string_view level =
        is_lost && level_of(*one) != "error" ? "warning" : level_of(*one);
    text += fmt::format(
        "<details class=\"item workload\" id={} data-level={} data-name=\"{}\"{}><summary>{} {} "
        "<small>{}</small></summary>{}<div class=map></div>{}</details>\n",
        anchor, level, html(one->meta.id().str()),
        one->map ? fmt::format(" data-map={}", data.add(*one->map)) : "",
        badge_html(level,
                   fmt::format("{}{}", name_of(one->verdict), is_lost ? ", but goes down" : "")),
        prose(one->meta.title() + in_target(one->target)),
        one->verdict == Verdict::Unknown
            ? count_of(one->replicas, "replica")
            : fmt::format("{} of {} placed", one->placed, one->replicas),
        details_html(*one), scores_html(*one));
  }
  return text + "</div>" + std::move(data).script();
}

}  // namespace schedlint::report
