#include <map>

#include "model/collections.h"
#include "model/text.h"
#include "report/html/markup.h"
#include "report/report.h"
#include "report/summary.h"
#include "report/wording.h"

namespace schedlint::report {
namespace {

struct Section {
  std::string_view id;
  std::string_view title;
  std::string content;
};

std::string changes_html(const Results& results) {
  if (!results.changes) return {};
  std::string text;
  for (const std::string& surge : describe_surges(*results.changes))
    text +=
        fmt::format("<p>{} <strong>{}</strong></p>", badge_html("warning", "check"), prose(surge));
  return text + table_html(change_table(*results.changes, {}));
}

/// With hundreds of domains the table shows the worst, and a list has each loss that does harm.
std::string survival_html(const Survival& survival) {
  constexpr Limits kLimits{.columns = 24};
  Table harms{"every loss that costs a workload pods",
              {{"WORKLOAD", "LOST", "LEFT", "NEVER STOP"}}};
  std::vector<RowMark> marks;
  for (const Survival::Row& row : survival.rows) {
    for (const auto& [domain, loss] : row.losses) {
      if (loss.left < row.running || goes_down(loss))
        harms.rows.push_back({row.workload.id().str(), domain,
                              fmt::format("{} of {}", loss.left, row.running),
                              std::to_string(loss.untouched)});
    }
    if (std::ranges::any_of(row.losses, [](const auto& one) { return one.second.left == 0; }))
      marks.push_back({"warning", "goes down"});
  }
  return table_html(survival_table(survival, kLimits), marks) +
         (survival.domains.size() > kLimits.columns ? table_html(harms) : "");
}

std::string plan_html(const Plan& plan) {
  const auto stranded = std::ranges::count(plan.moves, "", &Plan::Move::to);
  Table stops{"pods at which `kubectl drain` stops", {{"POD", "NODE", "NEEDS"}}};
  for (const Plan::Stop& stop : plan.stops)
    stops.rows.push_back({stop.pod, stop.node, quote(stop.option())});
  return table_html(plan_table(plan, {}),
                    std::vector<RowMark>(static_cast<size_t>(stranded), {"warning", "no node"})) +
         (plan.stops.empty() ? "" : table_html(stops));
}

std::string what_if_html(const Assessment& assessment) {
  return join(transformed(assessment.survivals, survival_html), "") +
         join(transformed(assessment.plans, plan_html), "");
}

std::string room_html(const Results& results) {
  const Assessment& assessment = results.assessment;
  const auto title = [&](const std::string& target) {
    return "room by pool" + in_target(target) + moment_of_room(results);
  };
  std::string text;
  for (const Plan& plan : assessment.plans)
    text += table_html(room_table(title(plan.target), plan.room, plan.pool_growth));
  if (!text.empty()) return text;
  std::map<std::string, std::vector<PoolRoom>> by_target;
  for (const PoolRoom& room : assessment.room) by_target[room.target].push_back(room);
  for (const auto& [target, room] : by_target) text += table_html(room_table(title(target), room));
  return text;
}

std::string describe_amounts(const Resources& amounts) {
  return join(transformed(amounts.names(),
                          [&](const Symbol& name) {
                            return fmt::format("{} {}", describe_amount(name, amounts.get(name)),
                                               name);
                          }),
              ", ");
}

std::string node_html(const NodeStatus& node) {
  Table shown{fmt::format("node {}: {}", quote(node.name), node.state),
              {{"POD", "WORKLOAD", "STATE", "REQUESTS"}},
              {"allocatable: " + describe_amounts(node.allocatable),
               "requested: " + describe_amounts(node.requested),
               "taints: " + either(join(node.taints, ", "), "none")}};
  for (const NodeStatus::Tenant& pod : node.pods)
    shown.rows.push_back({pod.pod, pod.workload, pod.state, describe_amounts(pod.requests)});
  return table_html(shown);
}

std::string not_checked_html(const Results& results) {
  std::string text;
  for (const NotChecked& line : results.assessment.not_checked) {
    const std::string_view level = line.is_new_gap() ? "warning" : "note";
    text += fmt::format("<p class=item data-level={}>{} {}</p>\n", level,
                        badge_html(level, line.is_known ? "as before"
                                          : line.is_gap ? "no verdict"
                                                        : "unknown"),
                        prose(line.text()));
  }
  if (text.empty()) return {};
  text = fmt::format("<div class=list>{}</div>{}", text,
                     paragraph_html(sentence_case(snapshot_hint(results))));
  if (results.coverage && !results.coverage->settings_to_add.empty()) {
    const std::string settings = render_settings_to_add(results.coverage->settings_to_add);
    text += fmt::format("<pre>{}</pre>", join(transformed(split(settings, "\n"), html), "\n"));
  }
  return text;
}

std::string header_html(const Results& results, const Headline& headline) {
  constexpr size_t kMostClusters = 3;
  std::vector<std::string> clusters;
  for (const TargetSize& one : results.targets) {
    if (one.snapshot.empty()) continue;
    const bool is_live = one.snapshot == "<cluster>";
    append_unique(clusters, is_live ? "the live cluster"
                                    : fmt::format("{}, {}", quote(one.snapshot),
                                                  one.taken.empty() ? "of unknown date"
                                                                    : "taken on " + one.taken));
  }
  std::string text =
      fmt::format("<h1>{}</h1><p><b>Command</b> <code>{}</code></p><p><b>Cluster</b> {}</p>",
                  prose(headline.text), html(results.command),
                  prose(either(sample(clusters, kMostClusters), "none")));
  for (const std::string& line : total_lines(results, {}))
    text += paragraph_html(sentence_case(line));
  return text;
}

}  // namespace

std::string render_html(const Results& results, std::string_view version) {
  const Assessment& assessment = results.assessment;
  const std::vector<Cause> causes = group_by_cause(assessment.findings);
  std::string links;
  std::string sections;
  for (const auto& [id, title, content] : std::initializer_list<Section>{
           {"changes", "The change", changes_html(results)},
           {"what-if", "What-if", what_if_html(assessment)},
           {"findings", "Findings", findings_html(results, causes)},
           {"nodes", "Nodes", join(transformed(assessment.explained_nodes, node_html), "")},
           {"workloads", "Workloads", workloads_html(assessment)},
           {"room", "Room", room_html(results)},
           {"not-checked", "Not checked", not_checked_html(results)}}) {
    if (content.empty()) continue;
    links += fmt::format("<a href=#{}>{}</a> ", id, title);
    sections += fmt::format("<section id={}><h2>{}</h2>\n{}</section>\n", id, title, content);
  }
  const Headline headline = headline_of(results);
  const bool has_opinions = std::ranges::any_of(
      assessment.workloads, [](const WorkloadAssessment& one) { return !one.nodes.empty(); });
  return fmt::format(
      R"(<!doctype html>
<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>schedlint: {title}</title>
<style>{style}</style>
<script>document.documentElement.className = 'scripted'</script>
<header class={level}>{header}</header>
<nav aria-label="Contents">{links}</nav>
<main>{overview}
<form id=filter role=search autocomplete=off><input type=search name=words aria-label="Filter" placeholder="Filter by name, node, rule or file">
<select name=level aria-label="Level"><option value="">Everything<option value=error>Errors<option value="error warning">Errors and warnings</select><output name=matches></output></form>
{sections}</main>
<footer>Made by schedlint {version}. <a id=download download=report.json hidden>Download this report as JSON</a></footer>
{json}<script>{script}</script>
</html>
)",
      fmt::arg("title", html(headline.text)), fmt::arg("level", headline.level),
      fmt::arg("header", header_html(results, headline)), fmt::arg("links", links),
      fmt::arg("style", html_asset("report.css")),
      fmt::arg("overview", overview_html(results, causes)), fmt::arg("sections", sections),
      fmt::arg("version", html(version)),
      fmt::arg("json", data_html("report", render_json(results, has_opinions))),
      fmt::arg("script", html_asset("report.js")));
}

}  // namespace schedlint::report
