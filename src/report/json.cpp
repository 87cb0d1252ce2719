#include "model/text.h"
#include "report/json_values.h"
#include "report/report.h"

namespace schedlint::report {
namespace {

constexpr int kReportVersion = 1;

json::value count_json(const std::optional<Headroom::Count>& count) {
  if (!count) return nullptr;
  return json::object{
      {"pods", count->pods}, {"atLeast", count->limit.empty()}, {"limit", text(count->limit)}};
}

json::object amounts_json(const Resources& amounts) {
  json::object object;
  for (const auto& [name, amount] : amounts.as_list()) object[text(name.view())] = amount.str();
  return object;
}

json::object room_json(const PoolRoom& room) {
  return {{"pool", text(room.pool)},
          {"nodes", room.nodes},
          {"allocatable", amounts_json(room.allocatable)},
          {"requested", amounts_json(room.requested)}};
}

json::object pod_json(const PodStatus& pod) {
  const auto holder_json = [](const PodStatus::Holder& one) {
    return json::object{{"pod", text(one.pod)},
                        {"workload", text(one.workload)},
                        {"node", text(one.node)},
                        {"holds", text(one.what)}};
  };
  return {{"name", text(pod.name)},
          {"node", text(pod.node)},
          {"state", text(pod.state)},
          {"holders", array_of(pod.holders, holder_json)},
          {"changes", array_of(pod.changes, text)}};
}

json::object node_status_json(const NodeStatus& node) {
  const auto tenant_json = [](const NodeStatus::Tenant& one) {
    return json::object{{"pod", text(one.pod)},
                        {"workload", text(one.workload)},
                        {"state", text(one.state)},
                        {"requests", amounts_json(one.requests)}};
  };
  return {{"name", text(node.name)},
          {"state", node.state},
          {"taints", array_of(node.taints, text)},
          {"allocatable", amounts_json(node.allocatable)},
          {"requested", amounts_json(node.requested)},
          {"pods", array_of(node.pods, tenant_json)}};
}

json::object headroom_json(const Headroom& headroom) {
  return {{"podSet", text(headroom.pod_set)},
          {"now", count_json(headroom.now)},
          {"byPreempting", count_json(headroom.by_preempting)},
          {"withPools", count_json(headroom.with_pools)}};
}

json::object plan_json(const Plan& plan) {
  const auto move_json = [](const Plan::Move& one) {
    return json::object{{"pod", text(one.pod)},
                        {"workload", text(one.workload)},
                        {"from", text(one.from)},
                        {"to", text(one.to)},
                        {"obstacle", text(one.obstacle)}};
  };
  const auto stall_json = [](const Plan::Stall& one) {
    return json::object{{"node", text(one.node)},
                        {"step", one.step},
                        {"pod", text(one.pod)},
                        {"budgets", array_of(one.budgets, text)}};
  };
  const auto stop_json = [](const Plan::Stop& one) {
    return json::object{{"node", text(one.node)}, {"pod", text(one.pod)}, {"option", one.option()}};
  };
  json::object growth;
  for (const auto& [pool, count] : plan.pool_growth) growth[text(pool)] = count;
  json::value need;
  if (plan.need)
    need = json::object{{"like", text(plan.need->like)},
                        {"nodes", plan.need->nodes},
                        {"podsUnhelped", plan.need->pods_unhelped}};
  return {{"target", text(plan.target)},
          {"action", name_of(plan.action)},
          {"nodes", plan.nodes},
          {"moves", array_of(plan.moves, move_json)},
          {"stalls", array_of(plan.stalls, stall_json)},
          {"stops", array_of(plan.stops, stop_json)},
          {"poolGrowth", std::move(growth)},
          {"nodesNeeded", std::move(need)},
          {"room", array_of(plan.room, room_json)}};
}

json::object node_json(const NodeOpinion& node) {
  json::object scores;
  for (const auto& [plugin, score] : node.scores) scores[plugin] = score;
  return {{"name", text(node.name)},
          {"feasible", node.feasible()},
          {"reasons", array_of(node.reasons, text)},
          {"scores", std::move(scores)}};
}

json::object workload_json(const WorkloadAssessment& workload, bool with_nodes) {
  json::object object{{"kind", text(workload.meta.kind_name())},
                      {"namespace", text(workload.meta.ns.view())},
                      {"name", text(workload.meta.name)},
                      {"verdict", name_of(workload.verdict)},
                      {"proven", workload.proven},
                      {"decision", name_of(workload.decision)},
                      {"replicas", workload.replicas},
                      {"placed", workload.placed},
                      {"schedulerMessage", text(workload.scheduler_message)},
                      {"victims", array_of(workload.victims, text)},
                      {"pools", array_of(workload.pools, text)},
                      {"reason", text(workload.reason)},
                      {"running", workload.running},
                      {"target", text(workload.target)},
                      {"file", text(workload.file)},
                      {"line", workload.line},
                      {"release", text(workload.release)}};
  if (with_nodes) object["nodes"] = array_of(workload.nodes, node_json);
  if (workload.pod) object["pod"] = pod_json(*workload.pod);
  if (!workload.headrooms.empty()) object["headroom"] = array_of(workload.headrooms, headroom_json);
  return object;
}

json::value fix_json(const Finding& finding) {
  const std::optional<Fix>& fix = finding.fix;
  if (!fix) return nullptr;
  const auto edit_json = [](const Fix::Edit& edit) {
    return json::object{{"line", edit.start.line},
                        {"column", edit.start.column},
                        {"endLine", edit.end.line},
                        {"endColumn", edit.end.column},
                        {"text", text(edit.replacement.text)}};
  };
  return json::object{
      {"title", text(fix->title)},           {"applicability", name_of(fix->use)},
      {"whyManual", text(fix->why_manual)},  {"edits", array_of(fix->edits, edit_json)},
      {"diff", text(join(fix->diff, "\n"))}, {"file", text(finding.fix_file())}};
}

json::object survival_json(const Survival& survival) {
  const auto row_json = [](const Survival::Row& row) {
    json::object losses;
    for (const auto& [domain, loss] : row.losses)
      losses[text(domain)] = {{"left", loss.left},
                              {"untouched", loss.untouched},
                              {"worseUntilDeleted", loss.state != NodeState::Deleted},
                              {"state", name_of(loss.state)}};
    return json::object{{"object", text(row.workload.id().str())},
                        {"running", row.running},
                        {"losses", std::move(losses)}};
  };
  return {{"target", text(survival.target)},
          {"key", text(survival.key)},
          {"domains", array_of(survival.domains, text)},
          {"workloads", array_of(survival.rows, row_json)}};
}

json::object assumption_json(Assumption assumption) {
  const AssumptionInfo& row = info(assumption);
  return {{"id", row.id}, {"text", row.text}, {"setting", row.setting}};
}

json::value origin_json(const Finding& finding) {
  if (!finding.origin) return nullptr;
  return json::object{{"confirmed", finding.origin->is_confirmed},
                      {"renderedFile", text(finding.file)},
                      {"renderedLine", finding.marks.front().span.line}};
}

json::object finding_json(const Finding& finding) {
  const Mark& primary = finding.marks.front();
  const Span& place = finding.origin ? finding.origin->span : primary.span;
  std::vector<std::string> help{finding.help};
  help.insert(help.end(), finding.snippet.begin(), finding.snippet.end());
  return {{"rule", finding.rule},
          {"severity", name_of(finding.severity())},
          {"message", text(finding.message())},
          {"object", text(finding.object.str())},
          {"file", text(finding.shown_file())},
          {"line", place.line},
          {"column", place.column},
          {"field", text(primary.field.str())},
          {"marks", array_of(finding.marks,
                             [](const Mark& mark) {
                               return json::object{{"field", text(mark.field.str())},
                                                   {"line", mark.span.line},
                                                   {"column", mark.span.column},
                                                   {"label", text(mark.text)}};
                             })},
          {"target", text(finding.target)},
          {"template", text(finding.rendering.template_name)},
          {"rendered", finding.rendering.from_file && !finding.origin},
          {"notes", array_of(finding.notes, text)},
          {"assumes", array_of(finding.assumes(), assumption_json)},
          {"help", text(join(help, "\n"))},
          {"fix", fix_json(finding)},
          {"podSet", text(finding.pod_set)},
          {"release", text(finding.release)},
          {"origin", origin_json(finding)},
          {"owner", text(finding.owner.str())}};
}

json::object cluster_json(const TargetSize& target) {
  return {{"target", text(target.name)},
          {"nodes", target.nodes},
          {"platform", text(target.platform)},
          {"snapshot", text(target.snapshot)},
          {"taken", target.taken}};
}

json::value standing_json(const std::optional<Standing>& standing) {
  if (!standing) return nullptr;
  const auto list_of = [](const std::set<std::string>& words) {
    return array_of(std::vector(words.begin(), words.end()), text);
  };
  return json::object{{"replicas", standing->replicas},
                      {"podRequests", amounts_json(standing->pod_requests)},
                      {"requests", amounts_json(standing->requests)},
                      {"pools", list_of(standing->pools)},
                      {"selects", text(standing->selection)},
                      {"nodesAdded", standing->nodes_added},
                      {"priority", standing->priority},
                      {"guarantees", list_of(standing->guarantees)}};
}

json::object change_json(const WorkloadChange& change) {
  return {{"object", text(change.workload.str())},
          {"target", text(change.target)},
          {"before", standing_json(change.before)},
          {"after", standing_json(change.after)},
          {"loses", array_of(change.lost_guarantees(), text)}};
}

json::object coverage_json(const Results& results) {
  const std::vector<WorkloadAssessment>& workloads = results.assessment.workloads;
  const Coverage coverage = results.coverage.value_or(Coverage());
  json::array gaps;
  for (const NotChecked& line : results.assessment.not_checked) {
    if (!line.is_gap) continue;
    gaps.push_back(json::object{{"message", text(line.text())},
                                {"subjects", array_of(line.subjects, text)},
                                {"targets", array_of(line.targets, text)},
                                {"known", line.is_known}});
  }
  return {{"releases", coverage.releases},
          {"rendered", coverage.rendered},
          {"skipped", coverage.skipped},
          {"workloads", workloads.size()},
          {"judged", std::ssize(workloads) - std::ranges::count(workloads, Verdict::Unknown,
                                                                &WorkloadAssessment::verdict)},
          {"gaps", std::move(gaps)},
          {"settingsToAdd", text(join(coverage.settings_to_add, "\n"))}};
}

json::object error_json(const InputError& error) {
  return {{"message", text(error.message)},
          {"file", text(error.file)},
          {"line", error.span.line},
          {"column", error.span.column},
          {"help", text(error.help)}};
}

}  // namespace

std::string render_json(const Results& results, bool with_nodes) {
  const Assessment& assessment = results.assessment;
  json::object report{
      {"version", kReportVersion},
      {"workloads",
       array_of(assessment.workloads,
                [&](const WorkloadAssessment& one) { return workload_json(one, with_nodes); })},
      {"findings", array_of(assessment.findings, finding_json)},
      {"errors", array_of(results.errors, error_json)},
      {"clusters", array_of(results.targets, cluster_json)},
      {"waived", assessment.waived},
      {"notShown", json::object{{"inBaseline", results.hidden.in_baseline},
                                {"beforeChange", results.hidden.before_change},
                                {"inOtherFiles", results.hidden.in_other_files},
                                {"noWorse", assessment.no_worse}}},
      {"survival", array_of(assessment.survivals, survival_json)},
      {"plans", array_of(assessment.plans, plan_json)},
      {"notChecked",
       array_of(assessment.not_checked, [](const NotChecked& line) { return text(line.text()); })},
      {"coverage", coverage_json(results)},
      {"passedOver", json::object{{"otherKinds", results.other_objects},
                                  {"notKubernetes", results.not_kubernetes}}}};
  if (results.changes) report["changes"] = array_of(*results.changes, change_json);
  if (!assessment.explained_nodes.empty())
    report["nodes"] = array_of(assessment.explained_nodes, node_status_json);
  return json::serialize(report) + '\n';
}

}  // namespace schedlint::report
