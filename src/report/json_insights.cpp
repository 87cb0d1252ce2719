#include "report/json_insights.h"

namespace schedlint::report {
namespace {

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

}  // namespace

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
          {"poolGrowth", std::move(growth)},
          {"nodesNeeded", std::move(need)},
          {"room", array_of(plan.room, room_json)}};
}

}  // namespace schedlint::report
